import { createContext } from 'react';

/** The warnings above an entity's tab, for a report that is copied from it. */
export const WarningsContext = createContext<string[]>([]);
