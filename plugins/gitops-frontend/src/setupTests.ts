import '@testing-library/jest-dom';

// jsdom lays nothing out, and the log viewer draws no lines into a box without a size.
Element.prototype.getBoundingClientRect = () => new DOMRect(0, 0, 800, 300);
