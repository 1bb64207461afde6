import { parseDuration } from '../util/duration';

export const NOW = Date.parse('2026-06-10T12:00:00Z');

export const ago = (duration: string) => new Date(NOW - parseDuration(duration)!).toISOString();
