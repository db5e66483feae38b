// Steps through a deal. The list of steps is the whole story; this only lays it out on a table.
const stepper = document.querySelector("[data-stepper]");

if (stepper) {
  const list = stepper.querySelector(".steps");
  const steps = [...list.children];
  const slider = stepper.querySelector("[type=range]");
  const last = steps.length - 1;
  let current = last;

  const absenceAfter = (index) => steps.findIndex((step, i) => i > index && step.matches(".for-absent"));
  const moves = {
    first: () => 0,
    previous: () => current - 1,
    next: () => current + 1,
    last: () => last,
    absence: () => (absenceAfter(current) < 0 ? absenceAfter(-1) : absenceAfter(current)),
  };
  const keys = { ArrowLeft: moves.previous, ArrowRight: moves.next };
  const keysWithin = { ...keys, Home: moves.first, End: moves.last };

  // Each hand lies as the latest step that changed it left it.
  function rowsAt(index) {
    const rows = new Map();
    for (const step of steps.slice(0, index + 1)) {
      for (const row of step.querySelectorAll(".card-row")) rows.set(row.dataset.key, row);
    }
    return [...rows.values()].map((row) => {
      const copy = row.cloneNode(true);
      copy.classList.toggle("changed", steps[index].contains(row));
      return copy;
    });
  }

  function show(index) {
    steps[current].removeAttribute("aria-current");
    current = Math.min(Math.max(index, 0), last);
    const step = steps[current];
    step.setAttribute("aria-current", "step");
    const place = Object.assign(document.createElement("b"), {
      textContent: `Step ${current + 1} of ${steps.length}. `,
    });
    stepper.querySelector(".caption").replaceChildren(place, ...step.querySelector(".told").cloneNode(true).childNodes);
    stepper.querySelector(".board").replaceChildren(...rowsAt(current));
    slider.value = current + 1;
    list.scrollTop = step.offsetTop - list.clientHeight / 2;
  }

  function go(index) {
    show(index);
    history.replaceState(null, "", `#${steps[current].id}`);
  }

  stepper.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-go]");
    const step = target.closest(".steps > li");
    if (button) go(moves[button.dataset.go]());
    else if (step && !target.closest("a")) go(steps.indexOf(step));
  });
  slider.addEventListener("input", () => go(slider.valueAsNumber - 1));
  document.addEventListener("keydown", (event) => {
    const move = (stepper.contains(event.target) ? keysWithin : keys)[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!move || modified || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    go(move());
  });

  stepper.classList.add("stepping");
  const linked = steps.findIndex((step) => location.hash === `#${step.id}`);
  show(linked < 0 ? last : linked);
  // The browser scrolls to the linked step itself, which can leave the cards out of sight.
  if (linked >= 0) addEventListener("load", () => requestAnimationFrame(() => stepper.scrollIntoView({ block: "nearest" })));
}
