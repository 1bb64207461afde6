/** The channel on which the backend says "look again". A signal carries no data. @public */
export const SIGNAL_CHANNEL = 'gitops:changed';
