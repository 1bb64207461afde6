/** Each item once. Pages overlap when their list moves between two requests. */
export function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map(item => [keyOf(item), item])).values()];
}
