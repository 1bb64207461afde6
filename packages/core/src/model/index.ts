/**
 * The shapes of the answers, and helpers for them. Safe to load in a browser.
 *
 * @packageDocumentation
 */
export type * from './action';
export type * from './cluster';
export type * from './diagnosis';
export type * from './graph';
export type * from './release';
export * from './ref';
export * from './revision';
export * from './status';
export * from './text';
