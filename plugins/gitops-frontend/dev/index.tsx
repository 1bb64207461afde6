// `yarn start`: this plugin and the catalog, with the backend plugin's dev/ entry and its demo clusters.
// eslint-disable-next-line @backstage/no-ui-css-imports-in-non-frontend -- this file is the app
import '@backstage/ui/css/styles.css';
import { createApp } from '@backstage/frontend-defaults';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import { createRoot } from 'react-dom/client';
import gitopsPlugin from '../src/alpha';

if (window.location.pathname === '/') window.history.replaceState(null, '', '/gitops');

const app = createApp({ features: [gitopsPlugin, catalogPlugin] });
createRoot(document.getElementById('root')!).render(app.createRoot());
