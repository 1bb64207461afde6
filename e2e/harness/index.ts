// Real programs on loopback, for the e2e tests and the benchmark. Only the kubelet is simulated.
export { type ArgoCd, argoCdCrds, startArgoCd } from './argocd';
export { createChart } from './chart';
export { gitops, startGitops } from './cli';
export { type Cluster, startCluster } from './Cluster';
export { expectExit } from './expectExit';
export { applyAsFlux, applyRelease, fluxCrds, installFluxCrds, readyConditions } from './flux';
export { startGitea } from './gitea';
export { KubeApi, type KubeObject } from './KubeApi';
export { CRASH_LOG_LINE } from './kubelet/SimulatedPod';
export { freePort, onStop, stopAll, tempFolder } from './lifetime';
export { application, deployment, job, schemalessCrd } from './manifests';
export { exec, isListening, type Run, start, startDaemon } from './processes';
export { createRepository, type Repository } from './repository';
export type { RequestCount } from './requestCounts';
export { applyShippedRoles } from './roles';
export { consistently, eventually, sleep } from './waiting';
