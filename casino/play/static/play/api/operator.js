// The operator whose page this is. It has that operator's brand, and only its sites may frame it.

const FIRST_OPERATOR = "operator";

export function pageOperator() {
  return document.body.dataset.operator;
}

/** Whoever registers here, or walks in as a guest, is the first operator's. */
export function takesNewcomers() {
  return pageOperator() === FIRST_OPERATOR;
}

/**
 * The same place, on that operator's page.
 * @param {string} operator
 */
export function addressAt(operator) {
  const address = new URL(location.href);
  if (operator === FIRST_OPERATOR) address.searchParams.delete("operator");
  else address.searchParams.set("operator", operator);
  return address;
}
