/**
 * A value that tells its watchers when it is set.
 * @template Value
 */
export class Watched extends EventTarget {
  /** @param {Value} value */
  constructor(value) {
    super();
    this.value = value;
  }

  /** @param {Value} value */
  set(value) {
    this.value = value;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {(value: Value) => unknown} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal) {
    this.addEventListener("change", () => listener(this.value), { signal });
  }
}
