// Unfold hides the page until Alpine has started, which is often too late for autofocus.
function focusFirstField() {
  /** @type {HTMLInputElement | null} */
  const field =
    document.querySelector(":is(#content, .doorstep) [aria-invalid=true]") ??
    document.querySelector(":is(#content, .doorstep) [autofocus]");
  field?.focus();
  if (field?.type === "text") field.setSelectionRange(field.value.length, field.value.length);
}

document.addEventListener("alpine:initialized", () => setTimeout(focusFirstField));

// Escape types nothing, so it leads back from inside a field too.
document.addEventListener("keydown", ({ key, repeat, isComposing }) => {
  if (key !== "Escape" || repeat || isComposing) return;
  /** @type {HTMLElement | null} */
  const back = document.querySelector("[data-back]");
  back?.click();
});
