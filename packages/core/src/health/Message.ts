/** A pattern for a message that a controller writes. */
export interface Message extends RegExp {
  /** A link to the upstream line that writes it. */
  origin: string;
  /** Real messages that it must match. They are its tests. */
  samples: string[];
}

/** Every such pattern stands in a file named `messages.ts`, where a test finds it. */
export function messagePattern(pattern: RegExp, origin: string, ...samples: string[]): Message {
  return Object.assign(pattern, { origin, samples });
}
