import type { Service } from '../fleet/services';

/** It shares no factor with the fleet's patterns, so that any sample has every tool and fault. */
const STRIDE = 37;

/** Each call gives the next service, and none comes twice before all have come. */
export function sampler(services: Service[]): () => Service {
  const order = services
    .map((service, at) => ({ service, turn: at % STRIDE }))
    .sort((a, b) => a.turn - b.turn);
  let next = 0;
  return () => order[next++ % order.length].service;
}
