"""What every admin page is built from: lists, pages, forms and money fields."""
