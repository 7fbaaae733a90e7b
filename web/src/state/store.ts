import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that outlives components, and redraws those that use it. */
export class Store<Value> {
  private current: Value;
  private readonly listeners = new Set<() => void>();

  constructor(initial: Value) {
    this.current = initial;
  }

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    for (const listener of this.listeners) listener();
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => store.subscribe(() => setSeen(store.value)), [store]);
  return store.value;
}

/** A store that this browser remembers. Two servers under one origin each have their own. */
export function remembered(name: string): Store<string | null> {
  const key = `rundown ${location.pathname} ${name}`;
  const store = new Store(localStorage.getItem(key));
  store.subscribe(() => (store.value === null ? localStorage.removeItem(key) : localStorage.setItem(key, store.value)));
  return store;
}
