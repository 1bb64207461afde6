import { messagePattern } from './Message';

const KUBERNETES = 'https://github.com/kubernetes/kubernetes/blob/v1.30.0';
const SCHEDULER_PLUGINS =
  'https://github.com/kubernetes/kubernetes/blob/v1.35.4/pkg/scheduler/framework/plugins';
const APIMACHINERY = 'https://github.com/kubernetes/apimachinery/blob/eed236ceee2c';
const APISERVER = 'https://github.com/kubernetes/apiserver/blob/24a394e516bf';
const CONTAINERD = 'https://github.com/containerd/containerd/blob/301026e58c61';
const GO_GIT = 'https://github.com/go-git/go-git/blob/374c354884f1';
const FLUX_PKG = 'https://github.com/fluxcd/pkg/blob/e2cfd1a2d181';
const ARGO_CD = 'https://github.com/argoproj/argo-cd/blob/37ee0097cf85';
const HELM = 'https://github.com/helm/helm/blob/e9b85e4de16a';

/** What the API server, or a client of it, says when it refuses an object. */
export const REFUSALS = {
  webhookFailed: messagePattern(
    /failed calling webhook "([^"]+)"/,
    `${APISERVER}/pkg/util/webhook/error.go#L36`,
    'Internal error occurred: failed calling webhook "webhook.cert-manager.io": failed to call webhook: EOF',
  ),
  webhookService: messagePattern(
    /https:\/\/([\w-]+)\.([\w-]+)\.svc\b/,
    `${APISERVER}/pkg/util/webhook/error.go#L36`,
    'failed to call webhook: Post "https://cert-manager-webhook.cert-manager.svc:443/validate?timeout=30s": EOF',
  ),
  serviceNotFound: messagePattern(
    /service "([^"]+)" not found/,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L155`,
    'Post "https://kyverno-svc.kyverno.svc:443/validate": service "kyverno-svc" not found',
  ),
  denied: messagePattern(
    /(?:admission webhook "([^"]+)"|ValidatingAdmissionPolicy '([^']+)'.*?) denied (?:the )?request:?(.*)/s,
    `${APISERVER}/pkg/admission/plugin/webhook/errors/statuserror.go#L29`,
    'admission webhook "validation.gatekeeper.sh" denied the request: [owner] you must provide labels',
    "ValidatingAdmissionPolicy 'replicas' with binding 'replicas' denied request: failed expression",
  ),
  quota: messagePattern(
    /(failed|exceeded) quota: ([\w.-]+)[:,] ?(.*)/s,
    `${APISERVER}/pkg/admission/plugin/resourcequota/controller.go#L622`,
    'pods "web-1" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4',
    'pods "web-1" is forbidden: failed quota: compute: must specify limits.cpu for: web',
  ),
  podSecurity: messagePattern(
    /violates PodSecurity "([^"]+)": (.*)/s,
    'https://github.com/kubernetes/pod-security-admission/blob/8f84a87c7f61/admission/admission.go#L481',
    'pods "web-1" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot != true',
  ),
  serviceAccountNotFound: messagePattern(
    /serviceaccount "([^"]+)" not found/,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L155`,
    'error looking up service account shop/web: serviceaccount "web" not found',
  ),
  namespaceNotFound: messagePattern(
    /namespaces? "([^"]+)" not found/,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L155`,
    'namespaces "shop" not found',
  ),
  namespaceNotSet: messagePattern(
    /namespace not specified/,
    `${FLUX_PKG}/ssa/errors/errors.go#L56`,
    'Deployment/web namespace not specified: the server could not find the requested resource',
  ),
  immutableField: messagePattern(
    /(?:is invalid: ([\w.[\]]+):.*)?field is immutable/s,
    `${APIMACHINERY}/pkg/api/validation/objectmeta.go#L37`,
    'Job.batch "migrate" is invalid: spec.template: Invalid value: core.PodTemplateSpec{}: field is immutable',
  ),
  immutableStatefulSet: messagePattern(
    /updates to statefulset spec for fields/,
    'https://github.com/kubernetes/kubernetes/blob/00010901c746/pkg/apis/apps/validation/validation.go#L153',
    "spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'template', and 'updateStrategy' are forbidden.",
  ),
  annotationsTooLong: messagePattern(
    /metadata\.annotations: Too long/,
    `${APIMACHINERY}/pkg/util/validation/field/errors.go#L240`,
    'is invalid: metadata.annotations: Too long: must have at most 262144 bytes',
  ),
  notInProject: messagePattern(
    /not permitted in project '?([\w.-]+)/,
    `${ARGO_CD}/controller/sync.go#L761`,
    'resource :Namespace is not permitted in project shop',
    "namespace kube-system is not permitted in project 'shop'",
  ),
  userCannot: messagePattern(
    /User "([^"]+)" cannot (\w+) resource "([^"]+)"/,
    `${APISERVER}/pkg/endpoints/handlers/responsewriters/errors.go#L76`,
    'User "system:serviceaccount:shop:flux" cannot patch resource "deployments" in API group "apps" in the namespace "shop"',
  ),
  ownedByAnother: messagePattern(
    /(\w+ "[^"]+") in namespace "[^"]*" exists and cannot be imported/,
    `${HELM}/pkg/action/validate.go#L96`,
    'Service "web" in namespace "shop" exists and cannot be imported into the current release: invalid ownership metadata',
  ),
  /** An aggregated API is registered, and its server is down. */
  apiUnavailable: messagePattern(
    / ([\w.-]+)\/(v\d\w*): (?:the server is currently unable to handle the request|stale GroupVersion discovery)/,
    'https://github.com/kubernetes/client-go/blob/32ce75a7d6bc/discovery/discovery_client.go#L866',
    'unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request',
    'unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1',
  ),
  /** All before the API server's own reason. */
  preamble: messagePattern(
    /^.*? is (forbidden|invalid): /,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L216`,
    'Error creating: pods "web-1" is forbidden: maximum cpu usage per Container is 1, but limit is 2',
    'Error creating: Pod "web-1" is invalid: spec.containers[0].image: Required value',
  ),
  invalid: messagePattern(
    /invalid|forbidden|unknown field|not declared|validat|decod/i,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L309`,
    'Service "web" is invalid: spec.ports: Required value',
    'strict decoding error: unknown field "spec.replica"',
    '.spec.replica: field not declared in schema',
  ),
};

/** Each has the groups `kind`, `group`, `version` and `apiVersion`, as far as the message names them. */
export const UNSERVED_KIND = {
  kindInVersion: messagePattern(
    /no matches for kind "(?<kind>\w+)" in versions? \[?"(?<apiVersion>[^"]+)"/,
    `${APIMACHINERY}/pkg/api/meta/errors.go#L116-L118`,
    'no matches for kind "Certificate" in version "cert-manager.io/v1"',
    'no matches for kind "Certificate" in versions ["cert-manager.io/v1" "cert-manager.io/v2"]',
  ),
  kindInGroup: messagePattern(
    /no matches for kind "(?<kind>\w+)" in group "(?<group>[^"]*)"/,
    `${APIMACHINERY}/pkg/api/meta/errors.go#L114`,
    'no matches for kind "Certificate" in group "cert-manager.io"',
  ),
  argoCd: messagePattern(
    /could not find (?:version "(?<version>\w+)" of )?(?<group>[\w.-]*)\/(?<kind>\w+) for requested resource/,
    `${ARGO_CD}/util/argo/argo.go#L51-L53`,
    'The Kubernetes API could not find cert-manager.io/Certificate for requested resource shop/web.',
    'The Kubernetes API could not find version "v1beta1" of batch/CronJob for requested resource shop/report.',
  ),
  resource: messagePattern(
    /no matches for (?<apiVersion>[\w.-]+\/\w+), Resource=/,
    `${APIMACHINERY}/pkg/api/meta/errors.go#L90`,
    'no matches for cert-manager.io/v1, Resource=',
  ),
  group: messagePattern(
    /failed to find API group "(?<group>[^"]+)"/,
    'https://github.com/kubernetes-sigs/controller-runtime/blob/v0.15.0/pkg/client/apiutil/restmapper.go#L261',
    'failed to get restmapping: failed to find API group "cert-manager.io"',
  ),
  discovery: messagePattern(
    / (?<apiVersion>[\w.-]+\/v\d\w*): the server could not find the requested resource/,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L450`,
    'unable to retrieve the complete list of server APIs: cert-manager.io/v1: the server could not find the requested resource',
  ),
};

/** Why a Git repository, registry or chart repository cannot be read. */
export const FETCH = {
  certificate: messagePattern(
    /x509|tls: |SSL certificate/i,
    `${FLUX_PKG}/git/gogit/clone.go#L110`,
    "unable to clone 'https://git.example.com/shop': tls: failed to verify certificate: x509: certificate signed by unknown authority",
    'SSL certificate problem: unable to get local issuer certificate',
  ),
  expired: messagePattern(
    /expired/,
    `${FLUX_PKG}/git/gogit/clone.go#L110`,
    'x509: certificate has expired or is not yet valid',
  ),
  hostKey: messagePattern(
    /knownhosts|host key/i,
    `${GO_GIT}/plumbing/transport/ssh/auth.go#L230`,
    'ssh: handshake failed: knownhosts: key mismatch',
    'Host key verification failed.',
  ),
  credentials: messagePattern(
    /authenticat|authoriz|permission denied|access denied|\b40[13]\b|invalid credentials|repository not found/i,
    `${GO_GIT}/plumbing/transport/errors.go#L11-L15`,
    'authentication required',
    'authorization failed',
    'repository not found',
    'git@github.com: Permission denied (publickey).',
    'failed to fetch https://charts.example.com/index.yaml : 403 Forbidden',
  ),
  unreachable: messagePattern(
    /no such host|could not resolve host|connection (refused|reset)|i\/o timeout|timed out|deadline exceeded|network is unreachable|no route to host|too many requests|\b(429|50[234])\b/i,
    `${FLUX_PKG}/git/gogit/clone.go#L110`,
    'dial tcp: lookup git.example.com: no such host',
    'fatal: unable to access: Could not resolve host: git.example.com',
    'dial tcp 192.0.2.1:443: connect: connection refused',
    'dial tcp 192.0.2.1:22: i/o timeout',
    'context deadline exceeded',
    'failed to fetch https://charts.example.com/index.yaml : 503 Service Unavailable',
  ),
  noSuchRef: messagePattern(
    /(?:couldn't find remote ref|unable to resolve(?: tag| branch)?|no match found for semver:) ["']?([^\s"']+)/i,
    `${GO_GIT}/remote.go#L38`,
    'couldn\'t find remote ref "refs/heads/mian"',
    "unable to resolve 'mian' to a commit SHA",
    'no match found for semver: 9.x',
  ),
  noSuchChart: messagePattern(
    /no '(.*)' chart with version matching '(.*)'|chart "(.*)" version "(.*)" not found/i,
    'https://github.com/fluxcd/source-controller/blob/39b711b111fa/internal/helm/repository/chart_repository.go#L242',
    "no 'web' chart with version matching '9.x' found",
    'chart "web" version "9.0.0" not found in https://charts.example.com repository',
  ),
};

export const IMAGE_PULL = {
  unknownHost: messagePattern(
    /no such host/,
    `${CONTAINERD}/core/remotes/docker/resolver.go#L719`,
    'dial tcp: lookup registry.example.com: no such host',
  ),
  certificate: messagePattern(
    /x509|tls:/,
    `${CONTAINERD}/core/remotes/docker/resolver.go#L719`,
    'tls: failed to verify certificate: x509: certificate has expired',
  ),
  rateLimit: messagePattern(
    /too ?many ?requests|rate limit/i,
    `${CONTAINERD}/core/remotes/docker/resolver.go#L719`,
    '429 Too Many Requests',
    'toomanyrequests: You have reached your pull rate limit',
  ),
  missingSecrets: messagePattern(
    /^Unable to retrieve some image pull secrets \((.+?)\)/,
    `${KUBERNETES}/pkg/kubelet/kubelet_pods.go#L997`,
    'Unable to retrieve some image pull secrets (regcred); attempting to pull the image may not succeed.',
  ),
  anyEvent: messagePattern(
    /pull|image/i,
    `${KUBERNETES}/pkg/kubelet/images/image_manager.go#L133-L163`,
    'Error: ErrImagePull',
    'Failed to inspect image "web:1": context deadline exceeded',
  ),
  failed: messagePattern(
    /^Failed to pull/,
    `${KUBERNETES}/pkg/kubelet/images/image_manager.go#L163`,
    'Failed to pull image "web:2": context canceled',
  ),
  /** A back-off that does not say why. */
  bareBackOff: messagePattern(
    /^Back-off pulling image "[^"]*"$/,
    `${KUBERNETES}/pkg/kubelet/images/image_manager.go#L152`,
    'Back-off pulling image "web:2"',
  ),
  notFound: messagePattern(
    /not ?found|manifest unknown|name unknown|no match(ing manifest)? for|does not exist/i,
    `${CONTAINERD}/core/remotes/docker/resolver.go#L354`,
    'failed to resolve reference "ghcr.io/shop/web:2": ghcr.io/shop/web:2: not found',
    'reading manifest 2 in ghcr.io/shop/web: manifest unknown',
    'no matching manifest for linux/arm64 in the manifest list entries',
  ),
  wrongPlatform: messagePattern(
    /no match/i,
    `${CONTAINERD}/core/images/handlers.go#L342`,
    'no match for platform in manifest: not found',
  ),
  /** Registries also answer "does not exist or may require authorization" to a missing credential. */
  denied: messagePattern(
    /unauthori[sz]ed|authori[sz]ation|authenticat|denied|forbidden|no basic auth|\b40[13] /i,
    `${CONTAINERD}/core/remotes/docker/resolver.go#L336`,
    'pull access denied, repository does not exist or may require authorization',
    'failed to fetch anonymous token: unexpected status: 401 Unauthorized',
    'no basic auth credentials',
  ),
  registryDown: messagePattern(
    /dial tcp|timeout|deadline exceeded|no such host|connection re|x509|tls:|too ?many ?requests|rate limit|\b(429|50[0-4]) |\bEOF\b/i,
    `${CONTAINERD}/core/remotes/docker/resolver.go#L719`,
    'failed to do request: Head "https://registry.example.com/v2/web/manifests/2": dial tcp: lookup registry.example.com: no such host',
    'x509: certificate signed by unknown authority',
    'toomanyrequests: You have reached your pull rate limit',
    'unexpected status from HEAD request: 503 Service Unavailable',
  ),
};

export const SCHEDULER = {
  cordoned: messagePattern(
    /were unschedulable|node\.kubernetes\.io\/unschedulable/,
    `${SCHEDULER_PLUGINS}/nodeunschedulable/node_unschedulable.go#L51`,
    '0/2 nodes are available: 2 node(s) were unschedulable.',
    '1 node(s) had untolerated taint {node.kubernetes.io/unschedulable: }',
  ),
  hostPort: messagePattern(
    /free ports/,
    `${SCHEDULER_PLUGINS}/nodeports/node_ports.go#L51`,
    "1 node(s) didn't have free ports for the requested pod ports",
  ),
  antiAffinity: messagePattern(
    /anti-affinity/,
    `${SCHEDULER_PLUGINS}/interpodaffinity/filtering.go#L37-L41`,
    "3 node(s) didn't match pod anti-affinity rules",
    "3 node(s) didn't satisfy existing pods anti-affinity rules",
  ),
  /** The taints of a node that is not ready. Newer versions name no taint. */
  deadNodeTaint: messagePattern(
    /node\.kubernetes\.io\/(not-ready|unreachable)|untolerated taint\(s\)/,
    `${SCHEDULER_PLUGINS}/tainttoleration/taint_toleration.go#L131`,
    '1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }',
    '1 node(s) had untolerated taint(s)',
  ),
  /** All after the reasons why no node fits. */
  preemption: messagePattern(
    /\s*(no new claims to deallocate, )?preemption:.*/s,
    `${SCHEDULER_PLUGINS}/defaultpreemption/default_preemption.go#L129`,
    '1 Insufficient cpu. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.',
    '1 Insufficient cpu. no new claims to deallocate, preemption: 0/1 nodes are available',
  ),
  insufficient: messagePattern(
    /Insufficient ([\w./-]*\w)|Too many pods/,
    `${SCHEDULER_PLUGINS}/noderesources/fit.go#L656-L726`,
    '0/3 nodes are available: 3 Insufficient nvidia.com/gpu.',
    '0/3 nodes are available: 3 Too many pods.',
  ),
  aboutVolumes: messagePattern(
    /claim|volume/i,
    `${SCHEDULER_PLUGINS}/volumebinding/volume_binding.go#L378`,
    '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.',
  ),
  claimNotFound: messagePattern(
    /persistentvolumeclaim "([^"]+)" not found/,
    `${SCHEDULER_PLUGINS}/volumebinding/volume_binding.go#L331`,
    '0/3 nodes are available: persistentvolumeclaim "data" not found.',
  ),
  volumeZone: messagePattern(
    /volume node affinity|PersistentVolume's node affinity|no available volume zone/,
    `${SCHEDULER_PLUGINS}/volumebinding/binder.go#L66`,
    '0/3 nodes are available: 3 node(s) had volume node affinity conflict.',
    "0/3 nodes are available: 3 node(s) didn't match PersistentVolume's node affinity.",
    '0/3 nodes are available: 3 node(s) had no available volume zone.',
  ),
  placementRules: messagePattern(
    /affinity|selector|topology spread/,
    `${SCHEDULER_PLUGINS}/nodeaffinity/node_affinity.go#L64`,
    "0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector.",
    "0/3 nodes are available: 3 node(s) didn't match pod topology spread constraints.",
  ),
  taint: messagePattern(
    /taint/,
    `${SCHEDULER_PLUGINS}/tainttoleration/taint_toleration.go#L131`,
    '0/3 nodes are available: 3 node(s) had untolerated taint {gpu: true}.',
  ),
};

/** The error of a probe. */
export const PROBE = {
  httpStatus: messagePattern(
    /failed with statuscode: (\d+)/,
    `${KUBERNETES}/pkg/probe/http/http.go#L121`,
    'HTTP probe failed with statuscode: 404',
  ),
  notListening: messagePattern(
    /connection refused|failed to connect service/,
    `${KUBERNETES}/pkg/probe/grpc/grpc.go#L75-L78`,
    'dial tcp 10.0.0.5:8081: connect: connection refused',
    'timeout: failed to connect service "10.0.0.5:8081" within 1s: context deadline exceeded',
  ),
  timedOut: messagePattern(
    /deadline exceeded|Client\.Timeout|i\/o timeout|timed out|did not complete within/,
    `${KUBERNETES}/pkg/probe/http/http.go#L99`,
    'Get "http://10.0.0.5:8080/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)',
    'dial tcp 10.0.0.5:8080: i/o timeout',
    'timeout: health rpc did not complete within 1s',
  ),
  hungUp: messagePattern(
    /: EOF$|connection reset by peer/,
    `${KUBERNETES}/pkg/probe/http/http.go`,
    'Get "http://10.0.0.5:6379/": EOF',
    'read tcp 10.0.0.1:4312->10.0.0.5:9090: read: connection reset by peer',
  ),
  wrongProtocol: messagePattern(
    /HTTP response to HTTPS client|malformed HTTP|not look like a TLS handshake|not implement the grpc health protocol|statuscode: 415/,
    `${KUBERNETES}/pkg/probe/http/http.go#L99`,
    'Get "https://10.0.0.5:8080/": http: server gave HTTP response to HTTPS client',
    'Get "http://10.0.0.5:9090/": net/http: HTTP/1.x transport connection broken: malformed HTTP response "\\x00\\x00"',
    'tls: first record does not look like a TLS handshake',
    'HTTP probe failed with statuscode: 415',
    'error: this server does not implement the grpc health protocol (grpc.health.v1.Health): unknown service grpc.health.v1.Health',
  ),
};

export const KUBELET = {
  runtimeDown: messagePattern(
    /container runtime is down|container runtime not ready|PLEG is not healthy|runtime status check/,
    `${KUBERNETES}/pkg/kubelet/runtime.go#L109-L115`,
    'container runtime is down',
    'PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s',
    'container runtime status check may not have completed yet',
  ),
  networkDown: messagePattern(
    /runtime network not ready/,
    `${KUBERNETES}/pkg/kubelet/kubelet.go#L2901`,
    'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady',
  ),
  oomAtStart: messagePattern(
    /container init was OOM-killed/,
    'https://github.com/opencontainers/runc/blob/v1.1.12/libcontainer/process_linux.go',
    'unable to start container process: container init was OOM-killed (memory limit too low?): unknown',
  ),
  runsAsRoot: messagePattern(
    /container has runAsNonRoot/,
    `${KUBERNETES}/pkg/kubelet/kuberuntime/security_context_others.go#L47-L49`,
    'container has runAsNonRoot and image will run as root (pod: "web-1_shop(bb5bf108)", container: web)',
    'container has runAsNonRoot and image has non-numeric user (app), cannot verify user is non-root (pod: "web-1_shop(bb5bf108)", container: web)',
  ),
  probeFailed: messagePattern(
    /^(\w+) probe (?:failed|errored[^:]*):\s*(.*)/s,
    `${KUBERNETES}/pkg/kubelet/prober/prober.go#L105-L108`,
    'Readiness probe failed: HTTP probe failed with statuscode: 503',
    'Liveness probe errored: rpc error: code = Unknown desc = container not running',
    'Liveness probe errored and resulted in unknown state: strconv.Atoi: parsing "http": invalid syntax',
  ),
  objectNotFound: messagePattern(
    /\b(secret|configmap) "([^"]+)" not found/i,
    `${APIMACHINERY}/pkg/api/errors/errors.go#L155`,
    'secret "db" not found',
    'MountVolume.SetUp failed for volume "config" : configmap "web" not found',
  ),
  keyNotFound: messagePattern(
    /couldn't find key (\S+) in (Secret|ConfigMap) [^/\s]+\/(\S+)/,
    `${KUBERNETES}/pkg/kubelet/kubelet_pods.go#L835-L862`,
    "couldn't find key password in Secret shop/db",
  ),
  /** It comes beside the event that says why. */
  mountTimedOut: messagePattern(
    /^Unable to attach/,
    `${KUBERNETES}/pkg/kubelet/kubelet.go#L1944`,
    'Unable to attach or mount volumes: unmounted volumes=[data]: timed out waiting for the condition',
  ),
  /** Newer versions say "Waiting for detach". The group is the first of the Pods. */
  multiAttach: messagePattern(
    /(?:Multi-Attach|Waiting for detach)(?:.*used by pod\(s\) ([^\s,]+))?/,
    `${KUBERNETES}/pkg/controller/volume/attachdetach/reconciler/reconciler.go`,
    'Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) web-1',
    'Waiting for detach for volume "pvc-1" Volume is already used by pod(s) web-1, web-2',
    'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node and can\'t be attached to another',
  ),
  nodePressure: messagePattern(
    /Pressure/,
    `${KUBERNETES}/pkg/kubelet/eviction/helpers.go#L48`,
    'Pod was rejected: The node had condition: [DiskPressure]. ',
  ),
};
