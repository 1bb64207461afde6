/**
 * The types of the answers, and helpers for them.
 *
 * @packageDocumentation
 */
export * from '@gitops-health/model';
