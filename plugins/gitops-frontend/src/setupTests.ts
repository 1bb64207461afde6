import '@testing-library/jest-dom';

// jsdom lays nothing out, and the log viewer draws no lines into a box without a size.
Object.defineProperties(HTMLElement.prototype, {
  offsetWidth: { value: 800 },
  offsetHeight: { value: 300 },
});
