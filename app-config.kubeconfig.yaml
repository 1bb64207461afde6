# What `npm start -- --kubeconfig FILE` lays over app-config.yaml. scripts/start.mjs sets the variables.
app:
  title: GitOps Health

backend:
  database:
    connection:
      directory: ../../.data/clusters/${GITOPS_CLUSTER}

gitopsHealth:
  clusters:
    - name: ${GITOPS_CLUSTER}
      kubeconfig:
        file: ${GITOPS_KUBECONFIG}
        context: ${GITOPS_CONTEXT}
      helmRecords: true
  logs:
    # The only user is the owner of the kubeconfig, who can read these logs anyway.
    requireClusterConfirmation: false
