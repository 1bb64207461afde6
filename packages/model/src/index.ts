/**
 * The types of the answers, and helpers for them. Safe to load in a browser.
 *
 * @packageDocumentation
 */
export * from './artifacts';
export * from './backends';
export * from './causes';
export * from './openapi.generated';
export * from './ref';
export * from './revision';
export type * from './routes';
export * from './status';
export * from './text';
