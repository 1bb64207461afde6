const SLICE_MS = 4;

// One slice for the whole process: with one each, forty lists at once would stall it forty times as long.
let sliceStart = 0;
let pause: Promise<void> | undefined;

/** Await it in a long loop: it yields to the event loop every few milliseconds. @public */
export function pace(): Promise<void> | undefined {
  if (performance.now() - sliceStart < SLICE_MS) return undefined;
  pause ??= new Promise(resolve => {
    setImmediate(() => {
      pause = undefined;
      sliceStart = performance.now();
      resolve();
    });
  });
  return pause;
}
