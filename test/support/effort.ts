// Counts what code does, without asking it and without a clock. A step is one read of a stored object's property, one
// item that an array method passes, or one entry put into a Map.

const ARRAY_METHODS = 'map filter flatMap flat some every forEach reduce join sort toSorted slice'.split(' ');
const proxies = new WeakMap();
let observer: { steps(count: number): void; entries(size: number): void } | undefined;

/** The value, with each read of it or of its parts counted. */
export function counted(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (!proxies.has(value)) proxies.set(value, new Proxy(value, COUNTING));
  return proxies.get(value);
}

const COUNTING = {
  get(target, key) {
    observer?.steps(1);
    return counted(target[key]);
  },
};

/** Runs the work, and tells `steps(count)` of its steps and `entries(size)` of the size of each Map that it adds to. */
export async function observing(given, work) {
  const originals = ARRAY_METHODS.map((name) => [Array.prototype, name, Array.prototype[name]]);
  for (const [prototype, name, original] of originals) {
    prototype[name] = function (...args) {
      const result = original.apply(this, args);
      observer?.steps(name === 'slice' ? result.length : this.length);
      return result;
    };
  }
  const { set } = Map.prototype;
  originals.push([Map.prototype, 'set', set]);
  Map.prototype.set = function (key, value) {
    observer?.steps(1);
    if (!this.has(key)) observer?.entries(this.size);
    return set.call(this, key, value);
  };
  observer = given;
  try {
    return await work();
  } finally {
    observer = undefined;
    for (const [prototype, name, original] of originals) prototype[name] = original;
  }
}
