import type { HumanDuration } from '@backstage/types';

export interface Config {
  /** Settings of GitOps Health. An unknown key stops the backend at start. */
  gitopsHealth?: {
    /**
     * For many clusters: backends in the role `watcher` share them out and write to PostgreSQL, and
     * those in the role `api` serve from there. Default: `standalone`, which watches and serves all.
     */
    role?: 'standalone' | 'watcher' | 'api';

    /** Your environments, in the order in which a change is deployed to them. */
    environments?: string[];

    /**
     * Whether to watch the clusters of `kubernetes.clusterLocatorMethods`. Default: true.
     */
    locatedClusters?: boolean;

    /**
     * Clusters to watch. An entry without `kubeconfig`, `inCluster` or `dump` adds its settings to
     * the located cluster of that name.
     */
    clusters?: Array<{
      /** The name in refs and on pages, with no `:`, `/`, comma or space. */
      name: string;
      /** A context of a kubeconfig file. Both default as they do for kubectl. */
      kubeconfig?: { file?: string; context?: string };
      /** The cluster that the backend runs in, with its Pod's service account. */
      inCluster?: boolean;
      /** A saved state, evaluated as of `time`. Default: the dump's own time. */
      dump?: { path: string; time?: string };
      /** The name that the Kubernetes plugin has for this cluster, where it differs from `name`. */
      locatedAs?: string;
      /** Set to false to leave this cluster out. Default: true. */
      enabled?: boolean;
      /** Marks the cluster's data as made up. Default: false. */
      demo?: boolean;
      /** One of `environments`. */
      environment?: string;
      /** Other names and URLs of this cluster: Argo CD destinations and instance names. */
      aliases?: string[];
      /** Watch only these namespaces. Default: the whole cluster. */
      namespaces?: string[];
      /** Read Helm's release records, which are Secrets: everywhere, or in these namespaces. */
      helmRecords?: boolean | string[];
      /** The credential for actions, if it differs from the one for reading. Set one of the three. */
      writeCredential?: {
        /** @visibility secret */
        token?: string;
        /** A file that holds a token. It is read again for each request. */
        tokenFile?: string;
        kubeconfig?: { file?: string; context?: string };
      };
      /** As `gitopsHealth.links`, for the releases of this cluster. */
      links?: { [tool: string]: { title: string; url: string } };
    }>;

    /**
     * A link from each release to another UI, by tool name, such as `argocd`. The URL may contain
     * `{cluster}`, `{kind}`, `{namespace}` and `{name}`.
     */
    links?: { [tool: string]: { title: string; url: string } };

    /** How long a problem is only a warning before it counts as a failure. */
    grace?: {
      /** A crash loop, or a container that runs out of memory. */
      crashLoop?: HumanDuration | string;
      /** Pods cannot be created, or an applied object is missing. */
      creation?: HumanDuration | string;
      /** Pull errors, missing Secrets and ConfigMaps, mount errors and failing readiness. */
      startup?: HumanDuration | string;
      /** A Pod that cannot be scheduled. */
      scheduling?: HumanDuration | string;
      /** A source that cannot fetch. It gets twice its interval, if that is longer. */
      source?: HumanDuration | string;
      /** A deletion that is blocked by a finalizer. */
      deletion?: HumanDuration | string;
    };

    /** Conditions that mean a custom resource is failing, even if it says Ready. */
    conditions?: Array<{
      /** The API group, such as `postgresql.cnpg.io`. */
      group: string;
      kind: string;
      /** The condition's type. */
      type: string;
      /** `True`, `False` or `Unknown`. */
      status: string | boolean;
      /** Match only this reason. */
      reason?: string;
      /** Whether users are affected. Default: degraded. */
      impact?: 'down' | 'degraded' | 'deploy-only' | 'none';
      advice?: string;
    }>;

    writes?: {
      /** Allow actions such as sync and reconcile. Also needs `permission.enabled`. Default: false. */
      enabled?: boolean;
    };

    logs?: {
      /** Show logs only where the cluster confirms the entity's claim. Default: true. */
      requireClusterConfirmation?: boolean;
    };

    /** The subjects of the service tokens that get more than statuses and summaries. */
    serviceAccess?: {
      /** May read conditions, events and logs. */
      logs?: string[];
      /** May run actions. */
      writes?: string[];
    };

    catalog?: {
      /** How often the annotations of all entities are read again. Default: 1 minute. */
      refreshInterval?: HumanDuration | string;
    };

    git?: {
      /** Read commits from the Git hosts in `integrations`. Default: true. */
      enabled?: boolean;
      /** The size of all clones together. One may take a quarter of it. Default: 2048. */
      maxCacheMegabytes?: number;
    };

    history?: {
      /** Older entries are removed. Default: 90 days. */
      maxAge?: HumanDuration | string;
      /** Default: 200. */
      maxEntriesPerRelease?: number;
    };

    notifications?: {
      /** Default: true. */
      enabled?: boolean;
      /** Notify owners only of failures in these environments. Default: all. */
      environments?: string[];
      /** Also notify owners whose releases are blocked by a failure. Default: false. */
      blocked?: boolean;
    };
  };
}
