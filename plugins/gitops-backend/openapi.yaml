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
      summary: The health of all that a catalog entity holds
      parameters:
        - { name: kind, in: path, required: true, schema: { type: string } }
        - { name: namespace, in: path, required: true, schema: { type: string } }
        - { name: name, in: path, required: true, schema: { type: string } }
        - $ref: '#/components/parameters/cluster'
        - name: environment
          in: query
          explode: false
          description: Only releases that deploy into one of these environments.
          schema: { $ref: '#/components/schemas/Strings' }
        - name: ignoreScheduledRuns
          in: query
          description: Leave the runs of CronJobs out of the verdict, as the deploy gate does.
          schema: { type: boolean, default: false }
      responses:
        '200':
          description: Also where the entity holds nothing. Then `noMatch` says why.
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
      responses:
        '200':
          description: The release, or the slice of it that the entity holds or the caller may read.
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
          description: Sorted by environment, impact, and how much each cause holds up.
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
          description: The unwell objects come first.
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
          schema: { type: string }
        - { name: container, in: query, required: true, schema: { type: string } }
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
              schema: { $ref: '#/components/schemas/LogEvidence' }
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
                ref: { type: string }
                token: { type: string, description: From the plan. }
      responses:
        '200':
          description: It has started, by this request or by one just before.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ActionResult' }
        '409':
          description: It cannot work in the release's present state.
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
      schema: { type: string }
    optionalRef:
      name: ref
      in: query
      description: A release, as `cluster:Kind/namespace/name`.
      schema: { type: string }
    entity:
      name: entity
      in: query
      description: A catalog entity, as `kind:namespace/name`. The answer covers only what it holds.
      schema: { type: string }
    q:
      name: q
      in: query
      description: The name of an entity, release, namespace, workload or Pod, an image, or a commit.
      schema: { type: string, maxLength: 600 }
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
      schema: { $ref: '#/components/schemas/Strings' }
    tool:
      name: tool
      in: query
      explode: false
      schema: { type: array, items: { $ref: '#/components/schemas/Tool' } }
    owner:
      name: owner
      in: query
      explode: false
      description: Refs of groups or users, or `mine` for the caller and their groups.
      schema: { $ref: '#/components/schemas/Strings' }
    namespace:
      name: namespace
      in: query
      description: The namespace of the release or of one of its objects. With `pod`, the Pod's.
      schema: { type: string }
    pod:
      name: pod
      in: query
      description: The name of a Pod, which may have gone.
      schema: { type: string }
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
          schema: { $ref: '#/components/schemas/Error' }

  schemas:
    Error:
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
      description: Worst first.
      enum: [failing, blocked, unknown, outdated, progressing, suspended, healthy]
    Impact:
      enum: [down, degraded, deploy-only]
    Tool:
      enum: [argocd, flux, helm]
    ActionName:
      enum: [reconcile, retry, sync, terminate, suspend, resume]
    Stages:
      type: array
      description: Release refs, stage by stage.
      items: { $ref: '#/components/schemas/Strings' }
    Claimant:
      type: object
      required: [entityRef]
      properties:
        entityRef: { type: string }
        owner: { type: string }
    Claimants: { type: array, items: { $ref: '#/components/schemas/Claimant' } }
    OfferedAction:
      type: object
      description: Present only where the caller may run it.
      required: [name, release]
      properties:
        name: { $ref: '#/components/schemas/ActionName' }
        release: { type: string }
    Change:
      type: object
      required: [at, description]
      properties:
        at: { $ref: '#/components/schemas/Time' }
        description: { type: string }
    LogEvidence:
      type: object
      required: [pod, container, previous]
      properties:
        pod: { type: string }
        container: { type: string }
        previous: { type: boolean }
        lines: { $ref: '#/components/schemas/Strings' }
        error: { type: string, description: Why there are no lines. }

    Cause:
      type: object
      required: [id, status, reason, summary, chain, release, conditions, events, logs, holdsUp]
      properties:
        id: { type: string, description: Equal for all releases with this cause. }
        status: { $ref: '#/components/schemas/Status' }
        reason: { type: string, description: A stable code for programs. }
        summary: { type: string }
        chain:
          $ref: '#/components/schemas/Strings'
          description: Refs from the release to the root cause.
        chainOmitted: { type: integer }
        release: { type: string, description: The release of the root cause. }
        workload: { type: string }
        shared:
          type: object
          required: [type, name]
          properties:
            type: { enum: [node, registry, webhook, host, controller, cluster] }
            name: { type: string }
        affected: { type: integer }
        impact: { $ref: '#/components/schemas/Impact' }
        replicas:
          type: object
          required: [ready, wanted]
          properties:
            ready: { type: integer }
            wanted: { type: integer }
        since: { $ref: '#/components/schemas/Time' }
        podCreatedAt: { $ref: '#/components/schemas/Time' }
        countsAt:
          $ref: '#/components/schemas/Time'
          description: Within a grace period, when the warning will count as a failure.
        grace: { enum: [crashLoop, creation, startup, scheduling, source, deletion] }
        until: { $ref: '#/components/schemas/Time' }
        advice: { type: string }
        command: { type: string }
        action: { $ref: '#/components/schemas/OfferedAction' }
        exitCode: { type: integer }
        conditions:
          type: array
          items:
            type: object
            required: [ref, type, status]
            properties:
              ref: { type: string }
              type: { type: string }
              status: { type: string }
              reason: { type: string }
              message: { type: string }
              at: { $ref: '#/components/schemas/Time' }
        events:
          type: array
          items:
            type: object
            required: [ref, reason, message, count]
            properties:
              ref: { type: string }
              reason: { type: string }
              message: { type: string }
              count: { type: integer }
              at: { $ref: '#/components/schemas/Time' }
        logs:
          type: array
          description: Only captured evidence holds lines. Ask `/v1/logs` for the others.
          items: { $ref: '#/components/schemas/LogEvidence' }
        holdsUp:
          type: object
          required: [count, releases]
          properties:
            count: { type: integer }
            releases: { $ref: '#/components/schemas/Strings' }
        owner: { $ref: '#/components/schemas/Claimant' }
        evidenceHidden:
          type: boolean
          description: The conditions, events and logs are not for this caller.
        capturedAt: { $ref: '#/components/schemas/Time' }
        lastChange:
          $ref: '#/components/schemas/Change'
          description: In a diagnosis only.
        others:
          type: array
          description: In a diagnosis only, which is the worst cause. These are independent of it.
          items: { $ref: '#/components/schemas/Cause' }

    Release:
      type: object
      required:
        - ref
        - cluster
        - tool
        - kind
        - namespace
        - name
        - status
        - controller
        - revision
        - images
        - attempt
        - workloads
        - notes
        - notChecked
        - actions
        - claimants
      properties:
        ref: { type: string }
        cluster: { type: string }
        destination: { type: string, description: The other cluster that it deploys into. }
        environment: { type: string }
        tool: { $ref: '#/components/schemas/Tool' }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
        status: { $ref: '#/components/schemas/Status' }
        controller:
          type: object
          required: [word, says, agrees]
          properties:
            word: { type: string }
            says: { enum: [well, waiting, failed] }
            message: { type: string }
            agrees: { type: boolean }
        revision:
          type: object
          properties:
            wanted: { type: string }
            running: { type: string }
        source:
          type: object
          properties:
            url: { type: string, description: It may have any scheme. Check before linking. }
            path: { type: string }
            ref: { type: string }
        chart:
          type: object
          required: [name]
          properties:
            name: { type: string }
            version: { type: string }
        images: { $ref: '#/components/schemas/Strings' }
        since: { $ref: '#/components/schemas/Time' }
        lastChange: { $ref: '#/components/schemas/Change' }
        fingerprint:
          type: string
          description: Changes only with a workload's template, the chart or the inventory.
        attempt:
          type: object
          description: How far the tool itself has come.
          required: [phase, revisions, applied]
          properties:
            phase: { enum: [pending, running, succeeded, failed, rolled-back, removed] }
            checking:
              { type: boolean, description: 'All is applied, and it only waits for health.' }
            waitingFor:
              type: string
              description: What the tool must get before it can begin on anything new.
            id: { type: string }
            revisions: { $ref: '#/components/schemas/Strings' }
            applied: { $ref: '#/components/schemas/Strings' }
            startedAt: { $ref: '#/components/schemas/Time' }
            finishedAt: { $ref: '#/components/schemas/Time' }
            skippedSync:
              type: object
              description: Present where the tool found nothing to apply, and so ran no hook.
              required: [command, folders]
              properties:
                command: { type: string, description: The shell command that runs the hooks. }
                folders:
                  type: array
                  items:
                    type: object
                    required: [path, recurse]
                    properties:
                      path: { type: string }
                      recurse: { type: boolean }
                      lastSynced: { type: string, description: The commit of its last sync. }
        workloads: { enum: [ready, unready, unseen] }
        unprobed:
          type: object
          description: Of its ready Pods with no readiness or startup probe, the last to start.
          required: [pod, runningSince, restarted]
          properties:
            pod: { type: string }
            runningSince: { $ref: '#/components/schemas/Time' }
            restarted: { type: boolean }
        parent: { type: string }
        slice:
          $ref: '#/components/schemas/Strings'
          description: Present where the answer covers only these workloads of the release.
        diagnosis: { $ref: '#/components/schemas/Cause' }
        captured:
          $ref: '#/components/schemas/Cause'
          description: What was captured when it failed, where a rollback has removed that evidence.
        notes: { $ref: '#/components/schemas/Strings' }
        notChecked: { $ref: '#/components/schemas/Strings' }
        actions:
          type: array
          description: Those that fit its state and that the caller may run.
          items: { $ref: '#/components/schemas/ActionName' }
        claimants: { $ref: '#/components/schemas/Claimants' }
        link:
          type: object
          required: [title, url]
          properties:
            title: { type: string }
            url: { type: string }

    Findings:
      type: array
      items:
        type: object
        required: [rule, subject, severity, message, fix, related, releases]
        properties:
          rule: { type: string }
          subject: { type: string }
          severity: { enum: [error, warning, info] }
          message: { type: string }
          fix: { type: string }
          command: { type: string }
          action: { $ref: '#/components/schemas/OfferedAction' }
          related: { $ref: '#/components/schemas/Strings' }
          releases: { $ref: '#/components/schemas/Strings' }

    Coverage:
      type: object
      required: [group, kind, state]
      properties:
        group: { type: string }
        kind: { type: string }
        namespace: { type: string }
        state: { enum: [current, not-served, pending, stale, forbidden, not-read] }
        message: { type: string }
        cost: { type: string, description: 'In a gap: what is lost while the kind is unseen.' }
        rule: { type: string, description: 'In a gap: the RBAC rule to add, as YAML.' }
    Clusters:
      type: array
      items:
        type: object
        required: [name, state, synced, gaps]
        properties:
          name: { type: string }
          environment: { type: string }
          state: { enum: [connecting, connected, unreachable, dump] }
          synced: { type: boolean }
          asOf: { $ref: '#/components/schemas/Time' }
          message: { type: string }
          gaps: { type: array, items: { $ref: '#/components/schemas/Coverage' } }
          demo: { type: boolean }
          releases:
            type: object
            description: By tool. This and the next three come from `/v1/clusters` only.
            additionalProperties: { type: integer }
          kinds: { type: array, items: { $ref: '#/components/schemas/Coverage' } }
          unwatchedDestinations:
            type: array
            items:
              type: object
              required: [alias, releases]
              properties:
                alias: { type: string }
                releases: { type: integer }
          skipped:
            type: array
            items:
              type: object
              required: [object, message]
              properties:
                object: { type: string }
                message: { type: string }

    EntityResponse:
      type: object
      required: [entityRef, status, releases, findings, order, teardown, clusters, warnings]
      properties:
        entityRef: { type: string }
        status: { $ref: '#/components/schemas/Status' }
        releases: { type: array, maxItems: 200, items: { $ref: '#/components/schemas/Release' } }
        omitted: { type: integer, description: How many releases lie beyond the worst 200. }
        findings: { $ref: '#/components/schemas/Findings' }
        order: { $ref: '#/components/schemas/Stages' }
        teardown: { $ref: '#/components/schemas/Stages' }
        clusters: { $ref: '#/components/schemas/Clusters' }
        noMatch:
          type: object
          required: [lookedFor, clusters, nearest]
          properties:
            lookedFor:
              type: array
              items:
                type: object
                required: [annotation, value]
                properties:
                  annotation: { type: string }
                  value: { type: string }
            clusters: { $ref: '#/components/schemas/Strings' }
            nearest: { $ref: '#/components/schemas/Strings' }
        warnings: { $ref: '#/components/schemas/Strings' }
    ReleaseResponse:
      type: object
      required: [release, findings, order, teardown, clusters]
      properties:
        release: { $ref: '#/components/schemas/Release' }
        findings: { $ref: '#/components/schemas/Findings' }
        order: { $ref: '#/components/schemas/Stages' }
        teardown: { $ref: '#/components/schemas/Stages' }
        clusters: { $ref: '#/components/schemas/Clusters' }
    ReleasesResponse:
      type: object
      required: [releases, total]
      properties:
        releases: { type: array, items: { $ref: '#/components/schemas/Release' } }
        total: { type: integer }
        nextCursor: { type: string }
    CausesResponse:
      type: object
      required: [groups, total, counts, clusters]
      properties:
        groups:
          type: array
          items:
            type: object
            required: [cause, status, count, releases]
            properties:
              cause: { $ref: '#/components/schemas/Cause' }
              status: { $ref: '#/components/schemas/Status' }
              impact: { $ref: '#/components/schemas/Impact' }
              environment: { type: string }
              count: { type: integer }
              releases:
                type: array
                maxItems: 20
                items:
                  type: object
                  required: [ref, status, claimants]
                  properties:
                    ref: { type: string }
                    status: { $ref: '#/components/schemas/Status' }
                    claimants: { $ref: '#/components/schemas/Claimants' }
        total: { type: integer }
        nextCursor: { type: string }
        counts:
          type: object
          description: By status, the releases that match every filter but `status`.
          additionalProperties: { type: integer }
        clusters: { $ref: '#/components/schemas/Clusters' }
    GraphResponse:
      type: object
      required:
        [nodes, edges, order, teardown, teardownCommands, truncated, focus, claimants, syncPlans]
      properties:
        nodes:
          type: array
          items:
            type: object
            required: [id, type, label, inCycle]
            properties:
              id: { type: string }
              type: { enum: [release, barrier, missing] }
              label: { type: string }
              status: { $ref: '#/components/schemas/Status' }
              inCycle: { type: boolean }
        edges:
          type: array
          items:
            type: object
            description: '`from` comes before `to`.'
            required: [from, to, origin, enforced, why]
            properties:
              from: { type: string }
              to: { type: string }
              origin: { enum: [depends-on, wave, step, parent, controller] }
              enforced: { type: boolean }
              why: { type: string }
        order: { $ref: '#/components/schemas/Stages' }
        teardown: { $ref: '#/components/schemas/Stages' }
        teardownCommands: { type: object, additionalProperties: { type: string } }
        truncated: { type: boolean }
        focus: { $ref: '#/components/schemas/Strings' }
        claimants:
          { type: object, additionalProperties: { $ref: '#/components/schemas/Claimants' } }
        syncPlans:
          type: array
          items:
            type: object
            required: [parent, waves, command]
            properties:
              parent: { type: string }
              command: { type: string }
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
    Resource:
      type: object
      required: [ref, kind, name, state, children]
      properties:
        ref: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
        state: { enum: [ready, starting, failing, suspended, missing, not-checked] }
        detail: { type: string }
        hook: { type: boolean }
        release: { type: boolean }
        containers: { $ref: '#/components/schemas/Strings' }
        children: { type: array, items: { $ref: '#/components/schemas/Resource' } }
    ResourcesResponse:
      type: object
      required: [resources, omitted]
      properties:
        resources: { type: array, items: { $ref: '#/components/schemas/Resource' } }
        omitted: { type: integer }
    ClustersResponse:
      type: object
      required: [clusters, environments]
      properties:
        clusters: { $ref: '#/components/schemas/Clusters' }
        environments: { $ref: '#/components/schemas/Strings' }
    HistoryResponse:
      type: object
      required: [entries, lastGood]
      properties:
        entries:
          type: array
          items:
            type: object
            required: [id, ref, cluster, at, origin, status, changed]
            properties:
              id: { type: string }
              ref: { type: string }
              slice: { type: string, description: The entity whose slice this entry is about. }
              cluster: { type: string }
              environment: { type: string }
              at: { $ref: '#/components/schemas/Time' }
              origin: { enum: [portal, tool] }
              status: { $ref: '#/components/schemas/Status' }
              previousStatus: { $ref: '#/components/schemas/Status' }
              revision: { type: string }
              changed: { type: boolean }
              outcome: { enum: [succeeded, failed, rolled-back, running, removed] }
              description: { type: string }
              images: { $ref: '#/components/schemas/Strings' }
              diagnosis: { $ref: '#/components/schemas/Cause' }
              secondsToReady: { type: number }
              secondsToRecover: { type: number }
              flaps:
                type: object
                required: [count, lastAt]
                properties:
                  count: { type: integer }
                  lastAt: { $ref: '#/components/schemas/Time' }
        nextCursor: { type: string }
        lastGood:
          type: object
          description: By release ref.
          additionalProperties:
            type: object
            required: [revision, at]
            properties:
              revision: { type: string }
              at: { $ref: '#/components/schemas/Time' }
    ActionPlan:
      type: object
      required: [action, release, steps, token]
      properties:
        action: { $ref: '#/components/schemas/ActionName' }
        release: { type: string }
        steps: { $ref: '#/components/schemas/Strings' }
        refusal: { type: string }
        token: { type: string, description: 'Of two requests with one token, one writes.' }
    ActionResult:
      type: object
      required: [outcome, message]
      properties:
        outcome: { enum: [started, already-started, refused] }
        message: { type: string }
