"""What the rules say must happen. Nothing here imports the product.

The model learns from the log which cards came out and when a deadline was applied. It works out
for itself which moves are legal, who won, and where every unit of money and every chip is.
"""


class Divergence(AssertionError):
    """The product did something that the model does not allow."""


def require(condition, complaint):
    if not condition:
        raise Divergence(complaint)


def agree(what, predicted, found):
    if predicted != found:
        raise Divergence(f"{what}: the model has {predicted!r}, the product {found!r}.")
