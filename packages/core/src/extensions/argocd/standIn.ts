import { Fields, MASK, type RawObject } from '../../extension';

/** A snapshot has no values or parameters to compare, so it gets a made-up one where they changed. */
export function standInForParameters(copy: RawObject, data: { specChanged: boolean }): void {
  if (!data.specChanged) return;
  const spec = new Fields(copy).at('spec');
  const [source = spec.at('source')] = spec.list('sources');
  Object.assign(source.value ?? {}, { changedSinceLastSync: MASK });
}
