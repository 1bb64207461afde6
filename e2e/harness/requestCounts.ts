export interface RequestCount {
  /** As the API server spells it: GET, LIST, WATCH, POST, PUT, PATCH, APPLY, DELETE or CONNECT. */
  verb: string;
  group: string;
  resource: string;
  subresource: string;
  code: string;
  count: number;
}

/** Reads `apiserver_request_total` from the API server's metrics. */
export function parseRequestCounts(metrics: string): RequestCount[] {
  const rows = [...metrics.matchAll(/^apiserver_request_total\{(.*)\} (\S+)$/gm)];
  if (rows.length === 0) throw new Error('The metrics hold no apiserver_request_total.');
  return rows.map(([, labelText, count]) => {
    const pairs = [...labelText.matchAll(/(\w+)="([^"]*)"/g)].map(match => match.slice(1));
    const { verb, group, resource, subresource, code } = Object.fromEntries(pairs);
    return { verb, group, resource, subresource, code, count: Number(count) };
  });
}
