/** A value that tells its watchers when it is set. */
export class Watched extends EventTarget {
  constructor(value) {
    super();
    this.value = value;
  }

  set(value) {
    this.value = value;
    this.dispatchEvent(new Event("change"));
  }

  watch(listener, signal) {
    this.addEventListener("change", () => listener(this.value), { signal });
  }
}
