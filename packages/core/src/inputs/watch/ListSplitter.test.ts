import fc from 'fast-check';
import { ListSplitter } from './ListSplitter';

describe('ListSplitter', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\,{}[]: é😀\n') });
  const item = fc.dictionary(text, fc.oneof(text, fc.jsonValue({ maxDepth: 3 })));

  it('gives the items and the rest of any list, wherever its chunks are cut', () => {
    const property = fc.property(
      fc.array(item),
      text,
      fc.integer({ min: 1, max: 50 }),
      fc.constantFrom(0, 2),
      (items, token, chunkSize, indent) => {
        const rest = { kind: token, metadata: { continue: token, more: [[token]] } };
        const bytes = Buffer.from(JSON.stringify({ first: token, items, ...rest }, null, indent));
        const splitter = new ListSplitter();
        const found: string[] = [];
        for (let at = 0; at < bytes.length; at += chunkSize) {
          found.push(...splitter.push(bytes.subarray(at, at + chunkSize)));
        }
        expect(JSON.stringify(found.map(each => JSON.parse(each)))).toBe(JSON.stringify(items));
        expect(JSON.parse(splitter.envelope())).toEqual({ first: token, items: [], ...rest });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('empties fieldsV1 on request, and nothing else, wherever its chunks are cut', () => {
    const entry = { manager: '"fieldsV1":{', fieldsV1: { 'k:{"a":"}"}': { '.': {} } }, more: [1] };
    const pod = { metadata: { managedFields: [entry] }, spec: { containers: [{ ports: [1] }] } };
    const bytes = JSON.stringify({ items: [pod] });
    const managedFields = [{ ...entry, fieldsV1: {} }];
    const emptied = { ...pod, metadata: { managedFields } };
    const cutAt = (at: number) => {
      const splitter = new ListSplitter(true);
      const chunks = [bytes.slice(0, at), bytes.slice(at)].map(part => Buffer.from(part));
      return JSON.parse(chunks.flatMap(chunk => splitter.push(chunk)).join());
    };
    expect(cutAt(0)).toEqual(emptied);
    for (let at = 1; at < bytes.length; at++) expect([emptied, pod]).toContainEqual(cutAt(at));
  });

  it('refuses an item that never ends', () => {
    const splitter = new ListSplitter();
    splitter.push(Buffer.from('{"items":[{"a":"'));
    expect(() => splitter.push(Buffer.alloc(33 * 1024 * 1024, 'x'))).toThrow('over 32 MiB');
  });
});
