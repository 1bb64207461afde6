// Whether the Services exist to which an Ingress, a route, a webhook or an APIService sends requests.
import { isGatewayRoute, SERVICE, type Backend, type RouteData } from '../../kinds/traffic';
import { namespaceKey } from '../../store/indexKeys';
import { idOf, objectKey, type ObjectId, type ObjectRecord } from '../../store/record';
import { latest, maxBy, uniqueBy } from '../../util/collections';
import { likenessTo } from '../../util/nearestRefs';
import { named } from '../../util/words';
import { afterGrace, type Judging } from '../Judging';
import { kubectl, kubectlIn } from '../kubectl';
import { problemOf, type Problem } from '../Problem';
import { portList } from './ports';
import { REASONS } from '../reasons';
import { ALIKE } from './selector';
import { forWorkloads, ownSelected, ownTargets, type Service } from './targets';

type Route = ObjectRecord<RouteData>;

export function serviceOf(route: ObjectId, { namespace, name }: Backend): ObjectId {
  return idOf(SERVICE, route.cluster, namespace ?? route.namespace, name);
}

export function backendProblems(judging: Judging, route: Route): Problem[] {
  const backends = uniqueBy(route.data.backends, each => JSON.stringify(each));
  const broken = backends
    .map(backend => problemsOfBackend(judging, route, backend))
    .filter(problems => problems.length > 0);
  const impact = broken.length === backends.length ? 'down' : 'degraded';
  return broken.flat().map(problem => afterGrace(judging, { ...problem, impact }));
}

function problemsOfBackend(judging: Judging, route: Route, backend: Backend): Problem[] {
  const id = serviceOf(route, backend);
  const lookup = judging.view.find(id, SERVICE);
  if (lookup.state === 'missing') return missingService(judging, route, id, lookup.deletedAt);
  return lookup.state === 'found' ? missingPort(judging, route, lookup.record, backend) : [];
}

function missingService(
  judging: Judging,
  route: Route,
  id: ObjectId,
  deletedAt?: number,
): Problem[] {
  const { view, members, isApplying } = judging;
  const own = members.find(
    member => member.name === id.name && objectKey(member) === objectKey(id),
  );
  // It is either on its way, or already reported as missing.
  if (own && (own.expected || isApplying)) return [];

  const likeness = likenessTo(id.name);
  const services = view.list(namespaceKey(id.cluster, id.namespace), SERVICE);
  const nearest = maxBy(
    services.filter(({ name }) => likeness(name) >= ALIKE),
    ({ name }) => likeness(name),
  );
  // A child release or an operator needs time to create the Service.
  const comesLater = members.some(
    member =>
      view.kinds.isRelease(member) || (view.kinds.isCustom(member) && !isGatewayRoute(member)),
  );
  const problem = problemOf(REASONS.BackendMissing, {
    summary: `${named(route)} sends requests to ${named(id)}, which does not exist.${nearest ? ` The nearest name is ${nearest.name}.` : ''}`,
    path: [route, id],
    command: kubectlIn(id, 'get', 'services'),
    since: latest([deletedAt, route.data.editedAt, route.createdAt]),
    grace: comesLater ? 'startup' : undefined,
  });
  const meant = nearest
    ? ownSelected(judging, nearest)
    : ownTargets(
        judging,
        judging.templates.filter(({ name }) => name === id.name),
      );
  return forWorkloads(judging, problem, meant);
}

function missingPort(
  judging: Judging,
  route: Route,
  service: Service,
  { port }: Backend,
): Problem[] {
  const { ports, dnsOnly, editedAt } = service.data;
  if (port === undefined || ports.length === 0) return [];
  const isExternal = dnsOnly && Object.keys(service.data.selector).length === 0;
  const exists = ports.some(
    each =>
      port === each.port ||
      port === each.name ||
      (route.data.takesTargetPort && port === each.target),
  );
  if (exists || isExternal) return [];
  const theirs = ports.map(({ name, port: number }) => ({ name, number }));
  const problem = problemOf(REASONS.BackendPortMissing, {
    summary: `${named(route)} sends requests to port ${JSON.stringify(port)} of ${named(service)}, which has only ${portList(theirs, port)}.`,
    path: [route],
    command: kubectl('describe', service),
    since: latest([route.data.editedAt, route.createdAt, editedAt, service.createdAt]),
  });
  return forWorkloads(judging, problem, ownSelected(judging, service));
}
