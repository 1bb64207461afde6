export { Git, type GitOptions, type LoggedCommit, type Sha } from './Git';
export { type Folder, manifestFiles, parseDocuments } from './manifestFiles';
export { isSameRepositoryUrl, repositoryPage } from './repositoryUrl';
export { planRevert, type RevertPlan } from './revertPlan';
export { commitsBetween, type OpenRepository, withCommits } from './suspects';
export { undoneFiles } from './undoneFiles';
export { whereIsCommit, whereIsImage, whereIsRevision } from './where';
