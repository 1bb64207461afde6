// Real programs on loopback, for the e2e tests and the benchmark. Only the kubelet is simulated.
export { type ArgoCd, argoCdCrds, startArgoCd } from './argocd';
export { createChart } from './chart';
export { gitops, startGitops } from './cli';
export { type Cluster, type Credential, startCluster } from './Cluster';
export { fluxCrds, installFluxCrds } from './flux';
export { ApiError, KubeApi, type KubeObject } from './KubeApi';
export { CRASH_LOG_LINE } from './kubelet/SimulatedPod';
export { freePort, onStop, stopAll, tempFolder } from './lifetime';
export { application, deployment, job } from './manifests';
export { type Daemon, exec, isListening, type Run, start, startDaemon } from './processes';
export { createRepository, type Repository, writeFiles } from './repository';
export type { RequestCount } from './requestCounts';
export { consistently, eventually, sleep } from './waiting';
