import { defineReasons } from './Reason';

/** The reasons of Kubernetes' own objects, and those that several tools share. @public */
export const REASONS = defineReasons({
  // Ordinary progress
  RollingOut: {
    status: 'progressing',
    category: 'progress',
    meaning: 'A workload is replacing or adding Pods.',
  },
  Starting: { status: 'progressing', category: 'progress', meaning: 'A Pod is starting.' },
  JobRunning: { status: 'progressing', category: 'progress', meaning: 'A Job is running.' },
  Deleting: { status: 'progressing', category: 'progress', meaning: 'An object is being deleted.' },
  ResourceReconciling: {
    status: 'progressing',
    category: 'progress',
    meaning: 'The controller of a custom resource is still working on it.',
  },

  // Creating Pods
  FailedCreate: {
    status: 'failing',
    meaning: 'The API server refuses the Pods or Jobs of a workload.',
    advice:
      'Change the Pod template so that the API server accepts it, or lift the limit that it breaks.',
  },
  PodsNotMade: {
    status: 'failing',
    meaning: 'A workload has too few Pods, and no event says why.',
  },
  ChangeNotObserved: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'No controller has observed the latest spec of a workload.',
  },

  // Scheduling and storage
  Unschedulable: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'No node fits a Pod.',
    advice: 'Change the Pod or the nodes so that one node fits.',
  },
  NotScheduled: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'No scheduler has tried to place a Pod.',
    advice: 'Check that kube-scheduler is running, and the Pod’s schedulerName.',
  },
  ClaimMissing: {
    status: 'failing',
    category: 'missing-object',
    grace: 'scheduling',
    meaning: 'A Pod mounts a PersistentVolumeClaim that does not exist.',
  },
  StorageClassMissing: {
    status: 'failing',
    category: 'missing-object',
    grace: 'scheduling',
    meaning: 'A Pod’s claim asks for a StorageClass that does not exist.',
    advice:
      'Create that StorageClass, or delete the claim and apply it with a class that exists: the class of a claim cannot be changed.',
  },
  ClaimUnbound: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'A Pod’s claim has no volume.',
  },
  ClaimLost: {
    status: 'failing',
    meaning: 'The volume of a claim no longer exists.',
    advice:
      'Recreate the PersistentVolume under its old name, or restore the data into a new claim.',
  },
  NodeNotReady: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'A Pod is on a node that is not ready or is unreachable.',
  },

  // Images
  ImageNotFound: { status: 'failing', meaning: 'The registry has no such image or tag.' },
  ImagePullDenied: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The registry refuses access to an image.',
  },
  RegistryUnavailable: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The registry of an image cannot be reached, or limits the rate of pulls.',
  },
  ImagePullBackOff: {
    status: 'failing',
    grace: 'startup',
    meaning: 'An image cannot be pulled, for another or an unknown reason.',
  },
  InvalidImageName: {
    status: 'failing',
    meaning: 'The name of an image is not valid.',
    advice: 'Correct the image name. An empty or unreplaced variable is the usual cause.',
  },
  ErrImageNeverPull: {
    status: 'failing',
    meaning: 'An image is not on the node, and imagePullPolicy is Never.',
    advice: 'Load the image onto the node, or change imagePullPolicy.',
  },

  // Setting up a Pod
  SecretMissing: {
    status: 'failing',
    category: 'missing-object',
    grace: 'startup',
    meaning: 'A Pod needs a Secret that does not exist.',
  },
  SecretKeyMissing: {
    status: 'failing',
    category: 'missing-object',
    grace: 'startup',
    meaning: 'A Pod needs a key that its Secret does not have.',
  },
  ConfigMapMissing: {
    status: 'failing',
    category: 'missing-object',
    grace: 'startup',
    meaning: 'A Pod needs a ConfigMap that does not exist.',
  },
  ConfigMapKeyMissing: {
    status: 'failing',
    category: 'missing-object',
    grace: 'startup',
    meaning: 'A Pod needs a key that its ConfigMap does not have.',
  },
  CreateContainerError: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The container runtime cannot create a container.',
  },
  CreateContainerConfigError: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The kubelet cannot build the configuration of a container.',
  },
  RunContainerError: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The container runtime cannot start a container.',
  },
  PostStartHookError: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The postStart hook of a container fails.',
  },
  FailedMount: { status: 'failing', grace: 'startup', meaning: 'A volume cannot be mounted.' },
  FailedAttachVolume: {
    status: 'failing',
    grace: 'startup',
    meaning: 'A volume cannot be attached to a Pod’s node.',
  },
  FailedMapVolume: {
    status: 'failing',
    grace: 'startup',
    meaning: 'A block volume cannot be mapped into a Pod.',
  },
  FailedCreatePodSandBox: {
    status: 'failing',
    grace: 'startup',
    meaning: 'A node cannot create the sandbox of a Pod, usually for lack of a network address.',
  },
  NetworkNotReady: {
    status: 'failing',
    grace: 'startup',
    meaning: 'The network plugin of a Pod’s node is not ready.',
  },
  PodNeverStarted: {
    status: 'failing',
    meaning: 'A scheduled Pod has started no container for half an hour, and no event says why.',
    advice: 'Delete the Pod to get new events, and check the kubelet on its node.',
  },
  InitNotFinishing: {
    status: 'failing',
    category: 'slow-start',
    grace: 'startup',
    meaning: 'An init container has been running for a long time.',
    advice: 'Read the init container’s log to see what it is waiting for.',
  },

  // Running
  Restarting: {
    status: 'progressing',
    meaning: 'A container has exited, but not yet often enough to count as a crash loop.',
  },
  CrashLoopBackOff: {
    status: 'failing',
    grace: 'crashLoop',
    meaning: 'A container keeps exiting, or its liveness or startup probe keeps killing it.',
  },
  OOMKilled: {
    status: 'failing',
    grace: 'crashLoop',
    meaning: 'A container keeps running out of memory.',
  },
  ReadinessProbeFailing: {
    status: 'failing',
    category: 'slow-start',
    grace: 'startup',
    meaning: 'A container is running, but does not pass its readiness or startup probe.',
  },
  ReadinessGateFailing: {
    status: 'failing',
    category: 'slow-start',
    grace: 'scheduling',
    meaning: 'A Pod’s containers are ready, but one of its readiness gates is not.',
    advice:
      'Check the controller that sets the gate, usually a load balancer’s, and its health check.',
  },
  PodMarkedUnready: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'A Pod is marked not ready, although its containers last reported ready.',
  },
  PodsKeepFailing: {
    status: 'failing',
    meaning: 'A workload’s Pods are evicted or rejected as fast as they are created.',
    advice:
      'Give the Pod the requests and limits that it really needs, including ephemeral storage.',
  },
  PodStuckTerminating: {
    status: 'failing',
    grace: 'deletion',
    meaning: 'A rollout is waiting for a Pod that does not finish terminating.',
  },

  // Rollouts and Jobs
  ProgressDeadlineExceeded: {
    status: 'failing',
    category: 'slow-start',
    meaning: 'A Deployment has passed its progress deadline, and no Pod shows why.',
    advice: 'Look at its newest Pods. If they are only slow, raise progressDeadlineSeconds.',
  },
  RolloutPaused: { status: 'suspended', meaning: 'A Deployment or an Argo Rollout is paused.' },
  RolloutAborted: {
    status: 'failing',
    meaning: 'An Argo Rollout was aborted, and runs its stable version again.',
    advice:
      'See which analysis or step failed. Then ship a fix, or revert in Git: until then, the version in Git is not the one that runs.',
  },
  RolloutDegraded: {
    status: 'failing',
    meaning: 'An Argo Rollout has an invalid spec, or has stopped making progress.',
    advice: 'Check the Rollout’s spec, and the Services and AnalysisTemplates that it refers to.',
  },
  RunFailed: { status: 'failing', meaning: 'A Pod that runs to completion has failed.' },
  JobFailed: { status: 'failing', meaning: 'A Job has failed, and will not be retried.' },
  JobSuspended: { status: 'suspended', meaning: 'A Job is suspended.' },
  SidecarLingers: {
    status: 'failing',
    grace: 'startup',
    meaning: 'A Job cannot finish, because one container keeps running after the other has exited.',
  },

  // Traffic
  SelectorMismatch: {
    status: 'failing',
    grace: 'creation',
    impact: 'down',
    meaning:
      'A Service selects no Pod, and no other Service reaches the Pods that it is meant for.',
    advice: 'Change the Service’s selector, or the labels in the Pod template, so that they match.',
  },
  TargetPortMismatch: {
    status: 'failing',
    grace: 'creation',
    impact: 'down',
    meaning:
      'A Service’s `targetPort` is a name that no Pod has, or a number that fitted a port before the last change and fits none now.',
  },
  ProtocolMismatch: {
    status: 'failing',
    grace: 'creation',
    impact: 'down',
    meaning: 'A Service’s port has another protocol than the container port that it points to.',
    advice: 'Give the Service’s port and the container’s port the same protocol.',
  },
  NoReadyEndpoints: {
    status: 'failing',
    grace: 'creation',
    impact: 'down',
    meaning: 'A Service has no ready endpoint, though it selects ready Pods.',
    advice:
      'Check that kube-controller-manager is running, because it writes the endpoints. Check also that the Pods have an address of the Service’s IP family.',
  },
  BackendMissing: {
    status: 'failing',
    grace: 'creation',
    meaning: 'An Ingress, a route, a webhook or an APIService names a Service that does not exist.',
    advice: 'Correct the name of the Service, or create the Service.',
  },
  BackendPortMissing: {
    status: 'failing',
    grace: 'creation',
    meaning: 'An Ingress, a route, a webhook or an APIService names a port that its Service lacks.',
    advice: 'Use a port of the Service, not of the container, or add that port to the Service.',
  },
  WebhookHasNoPods: {
    status: 'failing',
    grace: 'startup',
    impact: 'down',
    meaning:
      'No Pod is behind the Service of an admission webhook whose `failurePolicy` is `Fail`.',
    advice:
      'Start the webhook’s Pods or, if they were removed on purpose, delete its configuration.',
  },
  APIServiceUnavailable: {
    status: 'failing',
    grace: 'startup',
    impact: 'down',
    meaning: 'The API server cannot reach the server behind an APIService.',
    advice:
      'Check that the Pods behind its Service are ready, that the API server can reach their port through firewalls and NetworkPolicies, and that it trusts their certificate.',
  },

  // Other objects
  ImageChangedByHand: {
    status: 'outdated',
    meaning: 'A person has set an image of a workload, and the release declares another.',
  },
  ScaledByHand: {
    status: 'outdated',
    meaning:
      'A person has set the replicas of a workload, and the release declares another number.',
  },
  ScaledToZeroByHand: {
    status: 'failing',
    impact: 'down',
    meaning:
      'A workload was scaled to zero outside its release and by no known autoscaler, and the release declares more replicas.',
  },
  ScaledToZero: {
    status: 'healthy',
    meaning: 'A workload has zero replicas, and nothing shows that this is a mistake.',
  },
  ObjectMissing: {
    status: 'failing',
    category: 'missing-object',
    meaning: 'An object of the release is not in the cluster.',
  },
  LoadBalancerFailed: {
    status: 'failing',
    grace: 'scheduling',
    meaning: 'A Service or an Ingress gets no address from its load balancer.',
    advice: 'Check its annotations, and your quota and permissions at the cloud provider.',
  },
  CrdNamesRefused: {
    status: 'failing',
    meaning: 'A CRD is not served, because its names conflict with those of another CRD.',
    advice: 'Remove the other CRD, or change the names in this one.',
  },
  ResourceNotReady: {
    status: 'failing',
    meaning: 'The status of a custom resource says that it is not ready.',
  },
  ConditionFailing: {
    status: 'failing',
    grace: 'startup',
    impact: 'degraded',
    meaning:
      'A condition of a custom resource means trouble, such as failing backups, even if it says Ready.',
  },
  ResourceStalled: {
    status: 'failing',
    meaning: 'The controller of a custom resource has stopped retrying.',
  },
  StuckFinalizer: {
    status: 'failing',
    grace: 'deletion',
    meaning: 'A finalizer blocks the deletion of an object.',
  },

  // What the API server refuses
  AdmissionDenied: {
    status: 'failing',
    meaning: 'An admission webhook or policy denies an object.',
    advice: 'Change the manifest to meet the policy, or ask the policy’s owners for an exception.',
  },
  WebhookUnavailable: { status: 'failing', meaning: 'An admission webhook does not answer.' },
  QuotaRefused: { status: 'failing', meaning: 'A ResourceQuota refuses an object.' },
  PodSecurityDenied: {
    status: 'failing',
    meaning: 'A Pod violates the Pod Security level of its namespace.',
    advice: 'Set those securityContext fields in the Pod template.',
  },
  ServiceAccountMissing: {
    status: 'failing',
    category: 'missing-object',
    meaning: 'A Pod names a ServiceAccount that does not exist.',
  },
  NamespaceMissing: {
    status: 'failing',
    category: 'missing-object',
    meaning: 'The namespace of an object does not exist.',
  },
  NamespaceNotSet: {
    status: 'failing',
    meaning: 'A namespaced object has no namespace.',
    advice: 'Set its metadata.namespace, or the release’s target namespace.',
  },
  ImmutableField: { status: 'failing', meaning: 'A change touches a field that is immutable.' },
  AnnotationsTooLong: {
    status: 'failing',
    meaning: 'An object is too large for a client-side apply.',
    advice: 'Apply it server-side: in Argo CD, with the sync option ServerSideApply=true.',
  },
  NotPermitted: { status: 'failing', meaning: 'An Argo CD project does not permit an object.' },
  ApplyForbidden: {
    status: 'failing',
    meaning: 'The account that applies the release has no permission for an object.',
  },
  OwnershipConflict: {
    status: 'failing',
    meaning: 'Helm finds that an object already exists, and belongs to something else.',
    advice:
      'Remove the object from its other owner, or add this release’s Helm ownership annotations to adopt it.',
  },
  MissingCrd: {
    status: 'failing',
    meaning: 'The cluster does not serve the kind or API version of an object.',
  },
  CrdCameLater: {
    status: 'failing',
    meaning: 'An apply failed for lack of a CRD that has been installed since.',
    advice: 'The CRD is installed now, so the next attempt should succeed.',
  },
  ApiUnavailable: {
    status: 'failing',
    meaning: 'An aggregated API is registered, but does not answer.',
  },
  ApplyRefused: { status: 'failing', meaning: 'An apply failed with any other error.' },

  // Shared by the tools
  SourceFailed: {
    status: 'blocked',
    meaning: 'A Git repository, registry or chart repository cannot be fetched.',
  },
  PathNotFound: {
    status: 'failing',
    category: 'rendering',
    meaning: 'The release’s folder is not in its source.',
  },
  RenderFailed: {
    status: 'failing',
    category: 'rendering',
    meaning: 'The release’s manifests cannot be rendered.',
  },
  HookFailed: { status: 'failing', meaning: 'A hook of the release has failed.' },
  Suspended: { status: 'suspended', meaning: 'Somebody has suspended the release or its source.' },
  DependencyCycle: { status: 'blocked', meaning: 'Releases wait for each other in a cycle.' },
  ControllerDown: {
    status: 'outdated',
    meaning: 'A controller of Flux or Argo CD has no available Pod, so no change is deployed.',
  },
  ReconcileUnanswered: {
    status: 'unknown',
    meaning: 'The controller has not reconciled the release, although that is overdue.',
  },

  // What is not visible
  ClusterUnreachable: {
    status: 'unknown',
    meaning: 'The API server of a cluster does not answer.',
    advice:
      'Check the API server, the network and the credentials. The connection is retried automatically.',
  },
  Forbidden: { status: 'unknown', meaning: 'There is no permission to list a kind.' },
  WatchLost: {
    status: 'unknown',
    meaning: 'The watch on a kind is broken, so its objects may be out of date.',
    advice: 'The watch is retried automatically. If this lasts, check the API server.',
  },
  WatcherLost: {
    status: 'unknown',
    meaning:
      'The thread or backend that watched the cluster has stopped, so what is known of it is stale.',
    advice:
      'The cluster is read again automatically. If this lasts, check the logs of the Backstage backend that watches it.',
  },
  NotReadYet: { status: 'unknown', meaning: 'A kind is still being listed.' },
  NotRead: { status: 'unknown', meaning: 'A kind is not watched, or an object is malformed.' },
  NotInDump: { status: 'unknown', meaning: 'The dump lacks objects that the release needs.' },
  DestinationNotWatched: {
    status: 'unknown',
    meaning: 'The release deploys to a cluster that is not watched.',
  },
  CannotJudge: {
    status: 'unknown',
    meaning: 'GitOps Health or one of its extensions failed while checking the release.',
  },
});
