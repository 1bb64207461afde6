# The source of the API's types, validation and clients. After an edit, run `npm run api-types`.
openapi: 3.1.0
info:
  title: GitOps Health
  version: '1'
  description: >-
    Release health for Flux, Argo CD and Helm. Every ref of a Kubernetes object is
    `cluster:Kind/namespace/name`. Every answer holds only what the caller may read.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
servers:
  - url: /api/gitops
security:
  - backstageToken: []

paths:
  /v1/entities/{kind}/{namespace}/{name}:
    get:
      operationId: getEntity
      summary: The health of a catalog entity's releases
      parameters:
        - {
            name: kind,
            in: path,
            required: true,
            schema: { $ref: '#/components/schemas/ShortText' },
          }
        - {
            name: namespace,
            in: path,
            required: true,
            schema: { $ref: '#/components/schemas/ShortText' },
          }
        - {
            name: name,
            in: path,
            required: true,
            schema: { $ref: '#/components/schemas/ShortText' },
          }
        - $ref: '#/components/parameters/cluster'
        - name: environment
          in: query
          explode: false
          description: Only releases that deploy into one of these environments.
          schema: { $ref: '#/components/schemas/TextList' }
        - name: ignoreScheduledRuns
          in: query
          description: Leave the runs of CronJobs out of the verdict, as the deploy gate does.
          schema: { type: boolean, default: false }
        - $ref: '#/components/parameters/logLines'
        - name: limit
          in: query
          description: How many releases a page has.
          schema: { type: integer, minimum: 1, maximum: 200, default: 200 }
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: If the entity claims no release, `noMatch` says why.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/EntityResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/release:
    get:
      operationId: getRelease
      summary: One release
      parameters:
        - $ref: '#/components/parameters/ref'
        - $ref: '#/components/parameters/entity'
        - $ref: '#/components/parameters/logLines'
      responses:
        '200':
          description: The release, or the slice of it that the entity claims or the caller may read.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReleaseResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/releases:
    get:
      operationId: listReleases
      summary: Search and list releases
      parameters: &filters
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/tool'
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/pod'
        - $ref: '#/components/parameters/cause'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: Exact matches first, then the worst status, then the last environment.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReleasesResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/causes:
    get:
      operationId: listCauses
      summary: What is broken now, grouped by root cause
      description: Without `status`, it lists what is failing, blocked, unknown or outdated.
      parameters: *filters
      responses:
        '200':
          description: Sorted by status, environment, impact, and how many releases each affects.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/CausesResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/graph:
    get:
      operationId: getGraph
      summary: The dependency graph around an entity or a release
      description: Give `entity`, `ref`, or both.
      parameters:
        - $ref: '#/components/parameters/entity'
        - $ref: '#/components/parameters/optionalRef'
        - name: depth
          in: query
          description: How many edges to follow in each direction.
          schema: { type: integer, minimum: 0, maximum: 50, default: 2 }
        - name: limit
          in: query
          description: The most nodes to give.
          schema: { type: integer, minimum: 1, maximum: 1000, default: 300 }
      responses:
        '200':
          description: Of other teams' releases it gives the name, status and owner.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/GraphResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/resources:
    get:
      operationId: getResources
      summary: A release's objects, as trees down to Pods
      parameters:
        - $ref: '#/components/parameters/ref'
        - $ref: '#/components/parameters/entity'
      responses:
        '200':
          description: The unhealthy objects come first.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ResourcesResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/logs:
    get:
      operationId: getLogs
      summary: The last lines of a container's log, with credentials masked
      parameters:
        - $ref: '#/components/parameters/ref'
        - name: pod
          in: query
          required: true
          description: The ref of a Pod of that release.
          schema: { type: string, maxLength: 600, format: 'cluster:Pod/namespace/name' }
        - name: container
          in: query
          required: true
          schema: { type: string, pattern: '^[a-z0-9][a-z0-9-]{0,62}$' }
        - name: previous
          in: query
          description: The run before the last restart.
          schema: { type: boolean, default: false }
        - name: lines
          in: query
          schema: { type: integer, minimum: 1, maximum: 1000, default: 30 }
      responses:
        '200':
          description: The lines, or in `error` why the cluster gave none.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/LogsResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/clusters:
    get:
      operationId: listClusters
      summary: What is found and what is forbidden in each cluster
      responses:
        '200':
          description: In the order of the environments.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ClustersResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/reasons:
    get:
      operationId: listReasons
      summary: What each reason means, including those of extensions
      responses:
        '200':
          description: In no particular order.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReasonsResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/history:
    get:
      operationId: getHistory
      summary: Changes of status and revision
      description: Give `entity`, `ref`, or both.
      parameters:
        - $ref: '#/components/parameters/entity'
        - $ref: '#/components/parameters/optionalRef'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: Newest first.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/HistoryResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/where:
    get:
      operationId: getWhere
      summary: How far a commit or an image has come
      description: Without `entity` or `ref`, it covers every release that the caller may read.
      parameters:
        - name: rev
          in: query
          required: true
          description: A commit (`92e92c0`, `main@92e92c0` or the whole hash), an image, or its tag.
          schema: { $ref: '#/components/schemas/ShortText' }
        - $ref: '#/components/parameters/entity'
        - $ref: '#/components/parameters/optionalRef'
      responses:
        '200':
          description: It waits up to three seconds for Git.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/WhereResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/delivery:
    get:
      operationId: getDelivery
      summary: Deploys, failures and their times, by environment
      description: Give `entity`, which may be a System or a Group, or `ref`.
      parameters:
        - $ref: '#/components/parameters/entity'
        - $ref: '#/components/parameters/optionalRef'
        - name: days
          in: query
          description: The length of the period, which ends now.
          schema: { type: integer, minimum: 1, maximum: 366, default: 30 }
      responses:
        '200':
          description: From the deploys and incidents that the portal has recorded.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DeliveryResponse' }
        default: { $ref: '#/components/responses/Error' }

  /v1/actions/{action}:
    parameters:
      - name: action
        in: path
        required: true
        schema: { $ref: '#/components/schemas/ActionName' }
    get:
      operationId: planAction
      summary: What an action would do
      parameters:
        - $ref: '#/components/parameters/ref'
      responses:
        '200':
          description: The steps, or in `refusal` why the action cannot work.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ActionPlan' }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: runAction
      summary: Run an action
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ref, token]
              properties:
                ref: { $ref: '#/components/schemas/ReleaseRef' }
                token:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 600,
                    description: The token of the plan.,
                  }
      responses:
        '200':
          description: The action was started, by this request or by one just before it.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ActionResult' }
        '409':
          description: The action is not possible in the release's current state.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ActionResult' }
        default: { $ref: '#/components/responses/Error' }

components:
  securitySchemes:
    backstageToken: { type: http, scheme: bearer }

  parameters:
    ref:
      name: ref
      in: query
      required: true
      description: A release, as `cluster:Kind/namespace/name`.
      schema: { $ref: '#/components/schemas/ReleaseRef' }
    logLines:
      name: logLines
      in: query
      description: Read the logs that the causes name from the cluster, to give each its `logLine`.
      schema: { type: boolean, default: false }
    optionalRef:
      name: ref
      in: query
      description: A release, as `cluster:Kind/namespace/name`.
      schema: { $ref: '#/components/schemas/ReleaseRef' }
    entity:
      name: entity
      in: query
      description: A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims.
      schema: { $ref: '#/components/schemas/ShortText' }
    q:
      name: q
      in: query
      description: The name of an entity, release, namespace, workload or Pod, an image, or a commit.
      schema: { $ref: '#/components/schemas/ShortText' }
    status:
      name: status
      in: query
      explode: false
      schema: { type: array, items: { $ref: '#/components/schemas/Status' } }
    cluster:
      name: cluster
      in: query
      explode: false
      description: Only releases that are in, or deploy into, one of these clusters.
      schema: { $ref: '#/components/schemas/TextList' }
    tool:
      name: tool
      in: query
      explode: false
      schema: { type: array, items: { $ref: '#/components/schemas/ToolName' } }
    owner:
      name: owner
      in: query
      explode: false
      description: Refs of groups or users, or `mine` for the caller and their groups.
      schema: { $ref: '#/components/schemas/TextList' }
    namespace:
      name: namespace
      in: query
      description: The namespace of the release or of one of its objects. With `pod`, the Pod's.
      schema: { $ref: '#/components/schemas/ShortText' }
    pod:
      name: pod
      in: query
      description: The name of a Pod, even a deleted one.
      schema: { $ref: '#/components/schemas/ShortText' }
    cause:
      name: cause
      in: query
      description: Only the releases that have this cause or wait for it, by its `id`.
      schema: { $ref: '#/components/schemas/ShortText' }
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 200, default: 50 }
    cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the page before.
      schema: { type: string }

  responses:
    Error:
      description: >-
        400 bad input, 401 no valid token, 403 not allowed, 404 no such entity, release or Pod,
        503 the catalog, the permission backend or the database is not answering.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }

  schemas:
    # In requests. src/http/refs.ts defines the formats.
    ShortText: { type: string, maxLength: 600 }
    TextList: { type: array, maxItems: 500, items: { $ref: '#/components/schemas/ShortText' } }
    ReleaseRef: { type: string, maxLength: 600, format: 'cluster:Kind/namespace/name' }
    ToolName:
      type: string
      description: The name of a tool that the backend knows, such as `argocd`, `flux` or `helm`.

    # In answers
    ErrorResponse:
      type: object
      required: [error]
      additionalProperties: true
      properties:
        error:
          type: object
          required: [name, message]
          additionalProperties: true
          properties:
            name: { type: string }
            message: { type: string }
    Strings: { type: array, items: { type: string } }
    Time: { type: string, format: date-time }
    Status:
      description: The seven statuses, worst first.
      enum: [failing, blocked, unknown, outdated, progressing, suspended, healthy]
      x-constant: STATUSES
    Impact:
      description: Whether users are affected, worst first.
      enum: [down, degraded, deploy-only, none]
      x-constant: IMPACTS
    ActionName:
      description: What a person can ask a controller to do.
      enum: [reconcile, retry, sync, terminate, suspend, resume]
    GraceName:
      description: A grace period, by its name in the settings.
      enum: [crashLoop, creation, startup, scheduling, source, deletion]
    ReasonCategory:
      description: >-
        What a group of reasons has in common: ordinary `progress`, a `slow-start` that may still
        succeed, a `missing-object`, or a failure in `rendering` the manifests.
      enum: [progress, slow-start, missing-object, rendering]
    CoverageState:
      description: >-
        What is known of one kind in one place. Only `current` and `not-served` (the cluster has no
        such kind) prove that an object is absent. It is `pending` before the first list, `stale`
        after a watch was lost, `forbidden` by RBAC, and `not-read` when it is not in a dump or is
        switched off.
      enum: [current, not-served, pending, stale, forbidden, not-read]
    WorkloadsState:
      description: Whether the objects that a release runs are ready, apart from CronJob runs.
      enum: [ready, unready, unseen]

    # Causes and findings
    OfferedAction:
      type: object
      description: >-
        An action, and the release to run it on. The portal offers only those that the caller may
        run.
      required: [name, release]
      properties:
        name: { $ref: '#/components/schemas/ActionName' }
        release: { type: string }
    ConditionEvidence:
      type: object
      required: [ref, type, status]
      properties:
        ref: { type: string, description: The object that reports it. }
        type: { type: string }
        status: { type: string }
        reason: { type: string }
        message: { type: string }
        at: { $ref: '#/components/schemas/Time' }
    EventEvidence:
      type: object
      required: [ref, reason, message, count]
      properties:
        ref: { type: string }
        reason: { type: string }
        message: { type: string }
        count: { type: integer }
        at: { $ref: '#/components/schemas/Time' }
    LogEvidence:
      type: object
      description: >-
        Names a container's log. A verdict never depends on it, and `lines` are fetched in a later
        step.
      required: [pod, container, previous]
      properties:
        pod: { type: string, description: The Pod's ref. }
        container: { type: string }
        previous: { type: boolean, description: The run before the last restart. }
        lines: { $ref: '#/components/schemas/Strings' }
        error: { type: string, description: Why there are no lines. }
    SharedCause:
      type: object
      description: Something that many releases share, and that has made them all fail.
      required: [type, name]
      properties:
        type:
          enum: [node, registry, webhook, host, controller, cluster, backend]
          description: A `backend` is one that the log lines of several workloads blame.
        name: { type: string }
    ReasonEntry:
      type: object
      required: [code, status, meaning]
      properties:
        code: { type: string }
        status:
          $ref: '#/components/schemas/Status'
          description: The status that it usually gives, once its grace period is over.
        meaning: { type: string }
    Cause:
      type: object
      description: One root cause, as it affects one release.
      required: [id, status, reason, summary, chain, release, conditions, events, logs, holdsUp]
      properties:
        id:
          type: string
          description: >-
            Equal for all releases with this cause, and stable while its Pods are replaced.
        status:
          $ref: '#/components/schemas/Status'
          description: The status that this cause alone would give.
        reason:
          type: string
          description: >-
            A stable code for programs, such as `CrashLoopBackOff` or `DependencyMissing`.
        docs:
          type: string
          description: >-
            The reason's entry in the manual, such as `docs/reasons.md#CrashLoopBackOff`. Absent for
            a reason of your own extension, which only `/v1/reasons` lists.
        category: { $ref: '#/components/schemas/ReasonCategory' }
        summary: { type: string }
        rootSummary:
          type: string
          description: Where this release only waits for the cause, the summary without that wait.
        logLine:
          type: string
          description: >-
            The line of the log or the termination message that best tells why. Only for callers who
            may read the log.
        chain:
          $ref: '#/components/schemas/Strings'
          description: Refs from this release to the root cause. Past 50, both ends are kept.
        chainOmitted:
          type: integer
          description: How many refs are left out of the middle of `chain`.
        release:
          type: string
          description: The release that the root cause and its evidence belong to.
        workload:
          type: string
          description: The object of that release, such as a Deployment, that has the root cause.
        shared: { $ref: '#/components/schemas/SharedCause' }
        affected:
          type: integer
          description: How many objects, usually Pods, have this same fault.
        impact: { $ref: '#/components/schemas/Impact' }
        replicas:
          type: object
          required: [ready, wanted]
          properties:
            ready: { type: integer }
            wanted: { type: integer }
        since: { $ref: '#/components/schemas/Time' }
        countsAt:
          $ref: '#/components/schemas/Time'
          description: Within a grace period, when the warning will count as a failure.
        grace:
          $ref: '#/components/schemas/GraceName'
          description: The grace period that applies to this fault, running or over.
        until:
          $ref: '#/components/schemas/Time'
          description: When a pause or a closed sync window ends.
        advice: { type: string }
        command:
          type: string
          description: A shell command to copy. Text from the cluster is quoted in it.
        commandCluster:
          type: string
          description: The cluster to run `command` against. Absent where it names its context.
        action:
          $ref: '#/components/schemas/OfferedAction'
          description: The action that carries out the advice.
        exitCode: { type: integer }
        podCreatedAt:
          $ref: '#/components/schemas/Time'
          description: >-
            When the Pod or Job at the root was created, which tells a new fault from an old one.
        conditions: { type: array, items: { $ref: '#/components/schemas/ConditionEvidence' } }
        events: { type: array, items: { $ref: '#/components/schemas/EventEvidence' } }
        logs:
          type: array
          description: >-
            From the portal, only captured evidence has lines. Ask `/v1/logs` for the others.
          items: { $ref: '#/components/schemas/LogEvidence' }
        holdsUp:
          type: object
          description: The other releases that this cause blocks.
          required: [count, releases]
          properties:
            count: { type: integer }
            releases: { $ref: '#/components/schemas/Strings', description: The first 50. }
    Change:
      type: object
      description: The last time that a workload's template, the chart or the inventory changed.
      required: [at, description]
      properties:
        at: { $ref: '#/components/schemas/Time' }
        description: { type: string }
    FieldChange:
      type: object
      description: A field that differs. A value that could be a secret, such as that of an env var, is `***`.
      required: [object, field]
      properties:
        object: { type: string, description: Such as `Deployment/shop/web`. }
        field:
          type: string
          description: >-
            Such as `containers[web].image` or `chart.version`. With `object`, `after` is `added` or `removed`.
        before: { type: string, description: Absent if the field is new. }
        after: { type: string, description: Absent if the field is gone. }
    Commit:
      type: object
      required: [sha, subject, author, at]
      properties:
        sha: { type: string }
        subject: { type: string }
        author: { type: string, description: A name with no mail address. }
        at: { $ref: '#/components/schemas/Time' }
        url: { type: string }
        pullRequestUrl: { type: string }
    Undo:
      type: object
      description: How to undo a change. It has either `command` or `refusal`.
      required: [warnings]
      properties:
        command: { type: string, description: A shell command to copy. }
        commandCluster:
          type: string
          description: The cluster to run `command` against. Absent where it names its context.
        refusal: { type: string, description: Why there is nothing safe to undo. }
        warnings: { $ref: '#/components/schemas/Strings' }
    CausingChange:
      type: object
      description: What changed between the last good revision and the failing one.
      required: [fields, commits, undo]
      properties:
        fields: { type: array, items: { $ref: '#/components/schemas/FieldChange' } }
        commits:
          type: array
          description: The suspects, the likeliest first. Empty without access to Git.
          items: { $ref: '#/components/schemas/Commit' }
        lastGood: { type: string, description: The last good revision. }
        note: { type: string, description: Why no commit is named. }
        readingCommits: { type: boolean, description: The portal is still reading Git. Ask again. }
        undo: { $ref: '#/components/schemas/Undo' }
    CommitState:
      description: How far a commit or an image has come in a release.
      enum: [failed, deploying, pending, reverted, live, unknown, not-affected]
      x-constant: COMMIT_STATES
    Whereabouts:
      type: object
      description: Where a commit or an image is in one release.
      required: [ref, cluster, state]
      properties:
        ref: { type: string }
        cluster: { type: string }
        destination: { type: string }
        environment: { type: string }
        state: { $ref: '#/components/schemas/CommitState' }
        since: { $ref: '#/components/schemas/Time' }
        detail: { type: string, description: 'Such as what it waits for, as a sentence.' }
    Diagnosis:
      description: The worst cause, with any independent ones in `others`.
      allOf:
        - $ref: '#/components/schemas/Cause'
        - type: object
          required: [others]
          properties:
            lastChange:
              $ref: '#/components/schemas/Change'
              description: The rollout that the fault came with. Absent where it came with none.
            change:
              $ref: '#/components/schemas/CausingChange'
              description: Absent where the cause is in another release, or is no fault.
            others: { type: array, items: { $ref: '#/components/schemas/Cause' } }
    Finding:
      type: object
      description: >-
        A setup or a controller's state that will cause trouble, whatever the status is now.
      required: [rule, subject, severity, message, fix, related, releases]
      properties:
        rule: { type: string }
        subject: { type: string }
        severity: { enum: [error, warning, info] }
        message: { type: string, description: 'What is wrong, and why it matters.' }
        fix: { type: string, description: The change that fixes it. }
        command: { type: string }
        commandCluster:
          type: string
          description: The cluster to run `command` against. Absent where it names its context.
        action: { $ref: '#/components/schemas/OfferedAction' }
        related:
          $ref: '#/components/schemas/Strings'
          description: Other objects that it mentions.
        releases:
          $ref: '#/components/schemas/Strings'
          description: The releases that it concerns.

    # Releases
    Attempt:
      type: object
      description: How far the tool itself has come. It says nothing about the workloads.
      required: [phase, revisions, applied]
      properties:
        phase:
          description: >-
            It is `pending` while something is wanted that the tool has not begun. `succeeded`
            includes hooks.
          enum: [pending, running, succeeded, failed, rolled-back, removed]
        checking:
          type: boolean
          description: Everything is applied, and the tool only waits for health checks.
        heldBy:
          type: string
          description: >-
            Why the tool would not start on a new revision now, as a sentence, even if none is known
            yet.
        waitingFor:
          type: string
          description: >-
            What the tool must get before it can start on anything new, as a sentence. While the
            attempt is `pending` for this, the release's own faults are those of an earlier attempt.
        id:
          type: string
          description: Differs from one attempt to the next, as far as the tool tells them apart.
        revisions:
          $ref: '#/components/schemas/Strings'
          description: >-
            The commits, chart versions and digests that the current or last attempt is for.
        applied:
          $ref: '#/components/schemas/Strings'
          description: >-
            The same for what the tool has finished with, or has found the cluster to match.
        startedAt: { $ref: '#/components/schemas/Time' }
        finishedAt: { $ref: '#/components/schemas/Time' }
        skippedSync: { $ref: '#/components/schemas/SkippedSync' }
    SkippedSync:
      type: object
      description: The tool found nothing to apply for these revisions, and so ran no hook.
      required: [command, folders]
      properties:
        command: { type: string, description: The shell command that runs the hooks. }
        folders:
          type: array
          description: The folders in Git that it renders.
          items:
            type: object
            required: [path, recurse]
            properties:
              path: { type: string }
              recurse: { type: boolean }
              lastSynced: { type: string, description: The commit of its last sync. }
    UnprobedPod:
      type: object
      description: >-
        A Pod with no readiness or startup probe, which is ready from its start until it crashes.
      required: [pod, runningSince, restarted]
      properties:
        pod: { type: string }
        runningSince:
          $ref: '#/components/schemas/Time'
          description: The last start of one of its containers.
        restarted: { type: boolean, description: That start was a restart. }
    ControllerWord:
      type: object
      description: The status that the tool itself reports.
      required: [word, says]
      properties:
        word: { type: string, description: 'Such as `Ready` or `Synced, Healthy`.' }
        says: { enum: [well, waiting, failed] }
        message: { type: string }
    ReleaseFields:
      type: object
      description: All of a release's report but its diagnosis.
      required:
        [
          ref,
          cluster,
          tool,
          toolTitle,
          kind,
          namespace,
          name,
          status,
          controller,
          revision,
          images,
          attempt,
          workloads,
          notes,
          notChecked,
          actions,
        ]
      properties:
        ref: { type: string }
        cluster: { type: string, description: Where the release's own object is. }
        destination:
          type: string
          description: Where its workloads are, if that is another watched cluster.
        environment:
          type: string
          description: The environment of the cluster that it deploys into.
        tool: { type: string, description: 'Such as `flux`, `argocd` or `helm`.' }
        toolTitle: { type: string, description: 'The name to show, such as `Argo CD`.' }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
        status: { $ref: '#/components/schemas/Status' }
        controller:
          allOf:
            - $ref: '#/components/schemas/ControllerWord'
            - type: object
              required: [agrees]
              properties:
                agrees: { type: boolean, description: Whether it agrees with `status`. }
        revision:
          type: object
          properties:
            wanted: { type: string }
            running: { type: string }
        source:
          type: object
          properties:
            url:
              type: string
              description: Credentials are removed. It may have any scheme, so check before linking.
            path: { type: string }
            ref: { type: string }
        chart:
          type: object
          required: [name]
          properties:
            name: { type: string }
            version: { type: string }
        images:
          $ref: '#/components/schemas/Strings'
          description: The images in its workloads' current templates.
        previousImages:
          $ref: '#/components/schemas/Strings'
          description: Other images, which the ready Pods of an earlier template still run.
        since:
          $ref: '#/components/schemas/Time'
          description: Since when it has had this status, as far as the cluster tells.
        lastChange: { $ref: '#/components/schemas/Change' }
        fingerprint:
          type: string
          description: >-
            Changes only with a workload's template, the chart or the inventory. Absent while those
            cannot be read.
        attempt: { $ref: '#/components/schemas/Attempt' }
        workloads: { $ref: '#/components/schemas/WorkloadsState' }
        unprobed:
          $ref: '#/components/schemas/UnprobedPod'
          description: The most recently started Pod that is ready and has no probe.
        parent: { type: string, description: The release that applies this one. }
        slice:
          $ref: '#/components/schemas/Strings'
          description: Present where the report covers only these workloads of the release.
        notes:
          $ref: '#/components/schemas/Strings'
          description: Things to know that change no status, such as a failure in another slice.
        notChecked:
          $ref: '#/components/schemas/Strings'
          description: Kinds that it applies and that could not be read.
        actions:
          type: array
          description: >-
            The actions that fit its state. The portal lists only those that the caller may run.
          items: { $ref: '#/components/schemas/ActionName' }
    ReleaseReport:
      description: A release, or an entity's slice of one.
      allOf:
        - $ref: '#/components/schemas/ReleaseFields'
        - type: object
          properties:
            diagnosis:
              $ref: '#/components/schemas/Diagnosis'
              description: Absent if there is nothing to report.
    ResourceNode:
      type: object
      description: An object of a release, with the objects that it owns.
      required: [ref, kind, name, state, children]
      properties:
        ref: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
        state: { enum: [ready, starting, failing, suspended, missing, not-checked] }
        detail:
          type: string
          description: A few words, such as `2 of 3 ready` or `CrashLoopBackOff`.
        hook: { type: boolean }
        release: { type: boolean, description: It is a release of its own. }
        containers: { $ref: '#/components/schemas/Strings', description: The containers of a Pod. }
        children: { type: array, items: { $ref: '#/components/schemas/ResourceNode' } }
    ToolHistoryEntry:
      type: object
      description: One entry of the history that a tool keeps itself.
      required: [revision, outcome]
      properties:
        revision: { type: string }
        outcome: { enum: [succeeded, failed, rolled-back, running] }
        at: { $ref: '#/components/schemas/Time' }
        description: { type: string }

    # Order
    Stages:
      type: object
      description: Release refs, stage by stage.
      required: [order, teardown]
      properties:
        order:
          type: array
          description: The order in which to deploy the releases.
          items: { $ref: '#/components/schemas/Strings' }
        teardown:
          type: array
          description: The order in which to remove the releases safely.
          items: { $ref: '#/components/schemas/Strings' }
    GraphNode:
      type: object
      required: [id, type, label, inCycle]
      properties:
        id: { type: string, description: "A release's ref, or an opaque id for a barrier." }
        type:
          description: >-
            A barrier stands between two waves or steps. `missing` is depended on but does not
            exist, or with the status `unknown` cannot be read.
          enum: [release, barrier, missing]
        label: { type: string }
        status: { $ref: '#/components/schemas/Status' }
        inCycle: { type: boolean }
    GraphEdge:
      type: object
      description: '`from` comes before `to`.'
      required: [from, to, origin, enforced, why]
      properties:
        from: { type: string }
        to: { type: string }
        origin: { enum: [depends-on, wave, step, parent, controller] }
        enforced: { type: boolean, description: Whether a controller makes `to` wait. }
        awaited: { type: boolean, description: The parent is waiting for this child. }
        why: { type: string, description: 'Why the edge exists, as a sentence.' }
    ReleaseGraph:
      description: The releases around some chosen ones, nearest first.
      allOf:
        - $ref: '#/components/schemas/Stages'
        - type: object
          required: [nodes, edges, teardownCommands, truncated]
          properties:
            nodes: { type: array, items: { $ref: '#/components/schemas/GraphNode' } }
            edges: { type: array, items: { $ref: '#/components/schemas/GraphEdge' } }
            teardownCommands:
              type: object
              description: A command that removes each release, by its ref.
              additionalProperties: { type: string }
            truncated:
              type: boolean
              description: There are more nodes beyond the depth or the limit.
    SyncPlan:
      type: object
      description: The waves in which `gitops sync` would sync a parent's children.
      required: [parent, waves, command]
      properties:
        parent: { type: string }
        waves:
          type: array
          items:
            type: object
            required: [wave, releases]
            properties:
              wave: { type: integer }
              releases:
                type: array
                items:
                  type: object
                  required: [ref, state]
                  properties:
                    ref: { type: string }
                    state: { enum: [done, to-sync, not-created] }
        command: { type: string }
        commandCluster:
          type: string
          description: The cluster to run `command` against. Absent where it names its context.

    # Clusters
    KindCoverage:
      type: object
      required: [group, kind, state]
      properties:
        group: { type: string }
        kind: { type: string }
        namespace: { type: string, description: Absent for the whole cluster. }
        state: { $ref: '#/components/schemas/CoverageState' }
        message: { type: string }
    CoverageGap:
      description: A kind that cannot be read.
      allOf:
        - $ref: '#/components/schemas/KindCoverage'
        - type: object
          required: [cost]
          properties:
            cost: { type: string, description: The effect of not reading this kind. }
            rule: { type: string, description: 'The RBAC rule to add, as YAML.' }
    ClusterFreshness:
      type: object
      required: [name, state, synced, gaps]
      properties:
        name: { type: string }
        environment: { type: string }
        state:
          description: A `dump` is a saved state, evaluated as of its own time.
          enum: [connecting, connected, unreachable, dump]
        synced:
          type: boolean
          description: The first list of every kind has ended, with or without an error.
        asOf:
          $ref: '#/components/schemas/Time'
          description: When the cluster last answered, or the time of the dump.
        message: { type: string }
        gaps: { type: array, items: { $ref: '#/components/schemas/CoverageGap' } }
    ClusterReport:
      description: What was found in a cluster, and what an administrator should add.
      allOf:
        - $ref: '#/components/schemas/ClusterFreshness'
        - type: object
          required: [releases, kinds, unwatchedDestinations, skipped]
          properties:
            releases:
              type: object
              description: How many releases each tool has here.
              additionalProperties: { type: integer }
            kinds: { type: array, items: { $ref: '#/components/schemas/KindCoverage' } }
            unwatchedDestinations:
              type: array
              description: Clusters that releases deploy into and that are not watched.
              items:
                type: object
                required: [alias, releases]
                properties:
                  alias: { type: string, description: The alias that would connect it. }
                  releases: { type: integer }
            skipped:
              type: array
              description: Objects that could not be read.
              items:
                type: object
                required: [object, message]
                properties:
                  object: { type: string, description: Its ref or file. }
                  message: { type: string }

    # Actions
    ActionPlan:
      type: object
      description: What an action would do, or why it is refused.
      required: [action, release, steps, token]
      properties:
        action: { $ref: '#/components/schemas/ActionName' }
        release: { type: string }
        steps:
          $ref: '#/components/schemas/Strings'
          description: What will happen, one sentence for each step.
        refusal: { type: string }
        token:
          type: string
          description: >-
            Names the state that the plan was made for. Of two requests with one token, one writes.
    ActionResult:
      type: object
      required: [outcome, message]
      properties:
        outcome:
          description: With `already-started`, somebody else asked for the same just before.
          enum: [started, already-started, refused]
        message: { type: string }

    # What the portal adds
    Claimant:
      type: object
      description: A catalog entity that claims a release or a workload, and who owns that entity.
      required: [entityRef]
      properties:
        entityRef: { type: string }
        owner: { type: string }
    CauseOverview:
      type: object
      description: A cause across all releases. Its counts are the same for every caller and filter.
      required: [status, clusters, count, waiting]
      properties:
        status: { $ref: '#/components/schemas/Status' }
        impact: { $ref: '#/components/schemas/Impact' }
        clusters:
          $ref: '#/components/schemas/Strings'
          description: The watched clusters that the releases with this cause deploy into.
        count: { type: integer, description: How many releases have it or wait for it. }
        waiting:
          type: object
          description: The releases that only wait for it.
          required: [count, releases]
          properties:
            count: { type: integer }
            releases:
              $ref: '#/components/schemas/Strings'
              description: Of the first 20, those whose names the caller may see.
        replicas:
          type: object
          description: Present where the cause is in one workload.
          required: [ready, wanted, previous]
          properties:
            ready: { type: integer }
            wanted: { type: integer }
            previous: { type: integer, description: How many of the ready run an earlier template. }
        likelyCause:
          type: object
          description: Another cause that probably leads to this one.
          required: [id, release]
          properties:
            id: { type: string }
            release: { type: string }
    WithheldActions:
      type: object
      description: Actions that would fit, and why the caller cannot run them.
      required: [actions, reason]
      properties:
        actions: { type: array, items: { $ref: '#/components/schemas/ActionName' } }
        reason: { type: string }
        annotation: { type: string, description: 'The YAML to add to the release, if that is all.' }
    PortalCause:
      description: A cause as the portal serves it.
      allOf:
        - $ref: '#/components/schemas/Cause'
        - type: object
          properties:
            owner:
              $ref: '#/components/schemas/Claimant'
              description: The entity of its workload, else that of its release.
            overview:
              $ref: '#/components/schemas/CauseOverview'
              description: Absent in a list of releases, and from saved evidence.
            withheld: { $ref: '#/components/schemas/WithheldActions' }
            evidenceHidden:
              type: boolean
              description: >-
                Its conditions, events and logs belong to a release that the caller may not read.
            capturedAt:
              $ref: '#/components/schemas/Time'
              description: Its evidence was saved at this time, and is gone from the cluster.
    PortalDiagnosis:
      description: A diagnosis as the portal serves it.
      allOf:
        - $ref: '#/components/schemas/PortalCause'
        - type: object
          required: [others]
          properties:
            lastChange: { $ref: '#/components/schemas/Change' }
            others: { type: array, items: { $ref: '#/components/schemas/PortalCause' } }
            change: { $ref: '#/components/schemas/CausingChange' }
    Drift:
      description: How a chart or image differs from the nearest earlier environment that has it.
      type: object
      required: [relation, environment, version]
      properties:
        relation: { type: string, enum: [older, newer, different] }
        environment: { type: string }
        version: { type: string, description: The version in that environment. }
    Artifact:
      description: A chart or an image.
      type: object
      required: [type, name, version, full]
      properties:
        type: { type: string, enum: [chart, image] }
        name:
          type: string
          description: Without registry and path, since environments often have their own mirrors.
        version: { type: string }
        full: { type: string }
        drift: { $ref: '#/components/schemas/Drift' }
    Comparison:
      description: A release compared with the entity's releases in earlier environments.
      type: object
      required: [family, artifacts]
      properties:
        family:
          type: string
          description: Equal for counterparts, such as `cart-staging` and `cart-production`.
        artifacts: { type: array, items: { $ref: '#/components/schemas/Artifact' } }
    PortalRelease:
      description: A release as the portal serves it.
      allOf:
        - $ref: '#/components/schemas/ReleaseFields'
        - type: object
          required: [claimants]
          properties:
            diagnosis: { $ref: '#/components/schemas/PortalDiagnosis' }
            captured:
              $ref: '#/components/schemas/PortalCause'
              description: >-
                What was captured when it last failed, where a rollback has removed that evidence.
            withheld: { $ref: '#/components/schemas/WithheldActions' }
            comparison:
              $ref: '#/components/schemas/Comparison'
              description: Only in the answer for an entity.
            claimants:
              type: array
              description: The entities that claim this release and that the caller may read.
              items: { $ref: '#/components/schemas/Claimant' }
            link:
              type: object
              description: The release in your Argo CD or Flux UI.
              required: [title, url]
              properties:
                title: { type: string }
                url: { type: string }
    PortalCluster:
      allOf:
        - $ref: '#/components/schemas/ClusterFreshness'
        - type: object
          properties:
            demo: { type: boolean, description: Made-up data that ships with the project. }
    NoMatch:
      type: object
      description: Why no release matches an entity.
      required: [lookedFor, clusters, nearest]
      properties:
        lookedFor:
          type: array
          description: Empty where the entity has none of the annotations.
          items:
            type: object
            required: [annotation, value]
            properties:
              annotation: { type: string }
              value: { type: string }
        clusters: { $ref: '#/components/schemas/Strings' }
        nearest:
          $ref: '#/components/schemas/Strings'
          description: Refs of releases with similar names.
    CauseGroup:
      type: object
      description: The releases that have one root cause.
      required: [cause, status, count, matches, releases]
      properties:
        cause:
          $ref: '#/components/schemas/PortalCause'
          description: As it affects the release nearest to the root cause.
        status: { $ref: '#/components/schemas/Status' }
        impact: { $ref: '#/components/schemas/Impact' }
        environment: { type: string }
        count:
          type: integer
          description: How many releases that the caller may read it affects, whatever the filter.
        matches: { type: integer, description: How many of them fit the filter. }
        releases:
          type: array
          description: The first 20 that fit the filter.
          items:
            type: object
            required: [ref, status, waits, claimants]
            properties:
              ref: { type: string }
              waits: { type: boolean, description: The cause is in another release. }
              status: { $ref: '#/components/schemas/Status' }
              claimants: { type: array, items: { $ref: '#/components/schemas/Claimant' } }
    HistoryEntry:
      type: object
      description: A change of status, or a deploy that changed a workload, the chart or the inventory.
      required: [id, type, ref, cluster, at, origin, status, changed]
      properties:
        id: { type: string }
        type:
          description: An incident is a time in which the release was failing, blocked or outdated.
          enum: [deploy, incident, action, status]
        ref: { type: string }
        slice: { type: string, description: The entity whose slice this entry is about. }
        cluster: { type: string }
        destination: { type: string, description: The release's `destination` as it is now. }
        environment: { type: string }
        at: { $ref: '#/components/schemas/Time' }
        origin:
          description: Whether the portal recorded it, or it is from the tool's own history.
          enum: [portal, tool]
        status: { $ref: '#/components/schemas/Status' }
        previousStatus: { $ref: '#/components/schemas/Status' }
        revision: { type: string }
        changed:
          type: boolean
          description: The workloads' templates, the chart or the inventory changed here.
        outcome:
          description: >-
            A deploy with `rolled-back` is the rollback itself. One that was overtaken has none. With
            `removed`, the release is gone and `status` is `unknown`.
          enum: [succeeded, failed, rolled-back, running, removed]
        description: { type: string }
        action: { $ref: '#/components/schemas/ActionName' }
        startedBy:
          type: string
          description: The user or service that asked for the action or the deploy in the portal.
        deployId: { type: string, description: The `id` of the deploy that caused this incident. }
        endedAt:
          $ref: '#/components/schemas/Time'
          description: When the deploy got its outcome, or the incident ended.
        images: { $ref: '#/components/schemas/Strings' }
        diagnosis:
          $ref: '#/components/schemas/PortalDiagnosis'
          description: As saved at that time, with log lines for those who may read logs.
        fields:
          type: array
          description: What the deploy changed. For those who may read the release's events.
          items: { $ref: '#/components/schemas/FieldChange' }
        commits:
          type: array
          description: The deploy's commits to this release's files, once the portal has read them.
          items: { $ref: '#/components/schemas/Commit' }
        secondsToReady: { type: number, description: From the change to the first `healthy`. }
        secondsToRecover: { type: number, description: From the failure to the first `healthy`. }
        flaps:
          type: object
          description: A release that kept failing and recovering is one entry.
          required: [count, lastAt]
          properties:
            count: { type: integer, description: Includes the first failure. }
            lastAt: { $ref: '#/components/schemas/Time' }

    # Whole answers
    EntityResponse:
      allOf:
        - $ref: '#/components/schemas/Stages'
        - type: object
          required: [entityRef, status, counts, releases, findings, clusters, warnings]
          properties:
            entityRef: { type: string }
            status:
              $ref: '#/components/schemas/Status'
              description: The worst status of its releases on all pages, or `unknown` if it has none.
            counts:
              type: object
              description: By status, its releases on all pages.
              additionalProperties: { type: integer }
            releases:
              type: array
              description: >-
                One page, in the order of the environments. The first page has the worst releases.
                `findings`, `order` and `teardown` are of this page.
              items: { $ref: '#/components/schemas/PortalRelease' }
            omitted:
              type: integer
              description: How many releases are on other pages, earlier or later.
            nextCursor: { type: string }
            findings: { type: array, items: { $ref: '#/components/schemas/Finding' } }
            clusters:
              type: array
              description: Every cluster that was searched, in the order of the environments.
              items: { $ref: '#/components/schemas/PortalCluster' }
            unmatched:
              $ref: '#/components/schemas/Strings'
              description: The entities of a System or Group whose annotations match no release.
            noMatch: { $ref: '#/components/schemas/NoMatch' }
            warnings:
              $ref: '#/components/schemas/Strings'
              description: Annotations that could not be read, and the like.
    ReleaseResponse:
      allOf:
        - $ref: '#/components/schemas/Stages'
        - type: object
          required: [release, findings, clusters]
          properties:
            release: { $ref: '#/components/schemas/PortalRelease' }
            findings: { type: array, items: { $ref: '#/components/schemas/Finding' } }
            clusters: { type: array, items: { $ref: '#/components/schemas/PortalCluster' } }
    ReleasesResponse:
      type: object
      required: [releases, total]
      properties:
        releases: { type: array, items: { $ref: '#/components/schemas/PortalRelease' } }
        total: { type: integer }
        nextCursor: { type: string }
        guessed:
          type: boolean
          description: No Pod has the name in `pod` now. These releases have a workload that fits it.
    ToolTitles:
      description: The display name of each tool that the portal knows, such as `Argo CD` for `argocd`.
      type: object
      additionalProperties: { type: string }
    CausesResponse:
      type: object
      required: [groups, total, counts, tools, clusters]
      properties:
        tools: { $ref: '#/components/schemas/ToolTitles' }
        groups: { type: array, items: { $ref: '#/components/schemas/CauseGroup' } }
        total: { type: integer }
        nextCursor: { type: string }
        counts:
          type: object
          description: >-
            By status, the releases that the caller may read and that match every filter but
            `status`.
          additionalProperties: { type: integer }
        clusters: { type: array, items: { $ref: '#/components/schemas/PortalCluster' } }
    GraphResponse:
      allOf:
        - $ref: '#/components/schemas/ReleaseGraph'
        - type: object
          required: [focus, claimants, syncPlans]
          properties:
            focus:
              $ref: '#/components/schemas/Strings'
              description: The refs that the entity claims, or the one asked for.
            claimants:
              type: object
              description: By release ref.
              additionalProperties:
                type: array
                items: { $ref: '#/components/schemas/Claimant' }
            syncPlans:
              type: array
              description: For each release in focus that has child releases to sync.
              items: { $ref: '#/components/schemas/SyncPlan' }
    ResourcesResponse:
      type: object
      required: [resources, omitted]
      properties:
        resources: { type: array, items: { $ref: '#/components/schemas/ResourceNode' } }
        omitted:
          type: integer
          description: >-
            How many of the release's objects are left out. The unhealthy ones come first.
    LogsResponse: { $ref: '#/components/schemas/LogEvidence' }
    ReasonsResponse:
      type: object
      required: [reasons]
      properties:
        reasons: { type: array, items: { $ref: '#/components/schemas/ReasonEntry' } }
    ClustersResponse:
      type: object
      required: [clusters, environments, tools]
      properties:
        tools: { $ref: '#/components/schemas/ToolTitles' }
        clusters:
          type: array
          items:
            allOf:
              - $ref: '#/components/schemas/ClusterReport'
              - type: object
                properties:
                  demo: { type: boolean, description: Made-up data that ships with the project. }
        environments:
          $ref: '#/components/schemas/Strings'
          description: In the order in which a change is deployed to them.
    WhereResponse:
      type: object
      required: [releases, total, notAffected, reading]
      properties:
        releases:
          type: array
          description: The worst 200 of those that it concerns, in the order of the environments.
          items: { $ref: '#/components/schemas/Whereabouts' }
        total: { type: integer }
        notAffected: { type: integer, description: How many other releases were looked at. }
        reading:
          type: integer
          description: For how many releases the portal is still reading Git. Ask again.
    Median:
      type: object
      required: [seconds, count]
      properties:
        seconds: { type: number }
        count: { type: integer, description: How many deploys or incidents it rests on. }
    DeliveryFigures:
      type: object
      required: [environment, deploys, failed, days]
      properties:
        environment:
          { type: string, description: 'The cluster, where a release has no environment.' }
        deploys: { type: integer, description: Without rollbacks and those still running. }
        failed: { type: integer }
        failedShare: { type: number, description: From 0 to 1. }
        timeToRecover:
          $ref: '#/components/schemas/Median'
          description: From `failing` to `healthy`, whether or not a deploy caused it.
        commitToReady:
          $ref: '#/components/schemas/Median'
          description: From a deploy's oldest commit until it was ready. It needs Git.
        days:
          type: array
          description: The days, in UTC, that had a deploy.
          items:
            type: object
            required: [date, deploys, failed]
            properties:
              date: { type: string }
              deploys: { type: integer }
              failed: { type: integer }
    DeliveryResponse:
      type: object
      required: [from, to, environments]
      properties:
        from: { $ref: '#/components/schemas/Time' }
        to: { $ref: '#/components/schemas/Time' }
        environments: { type: array, items: { $ref: '#/components/schemas/DeliveryFigures' } }
    HistoryResponse:
      type: object
      required: [entries, lastGood]
      properties:
        entries:
          type: array
          description: Newest first.
          items: { $ref: '#/components/schemas/HistoryEntry' }
        nextCursor: { type: string }
        lastGood:
          type: object
          description: The last revision at which each release was healthy, by its ref.
          additionalProperties:
            type: object
            required: [revision, at]
            properties:
              revision: { type: string }
              at: { $ref: '#/components/schemas/Time' }
              destination: { type: string, description: The release's `destination` as it is now. }
