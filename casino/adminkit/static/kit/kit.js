// Unfold hides the page until Alpine has started, which is often too late for autofocus.
function focusFirstField() {
  const field = document.querySelector("#content [aria-invalid=true]") ?? document.querySelector("#content [autofocus]");
  field?.focus();
  if (field?.type === "text") field.setSelectionRange(field.value.length, field.value.length);
}

document.addEventListener("alpine:initialized", () => setTimeout(focusFirstField));
