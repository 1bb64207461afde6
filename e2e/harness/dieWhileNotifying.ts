// A backend feature for the worst moment to crash: a notice has been saved, and its sender has not
// heard so. It strikes once, in the replica that finds the file named by DIE_WHILE_NOTIFYING.
import fs from 'node:fs';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { notificationsProcessingExtensionPoint } from '@backstage/plugin-notifications-node';

export default createBackendModule({
  pluginId: 'notifications',
  moduleId: 'die-while-notifying',
  register: env =>
    env.registerInit({
      deps: { processing: notificationsProcessingExtensionPoint },
      async init({ processing }) {
        processing.addProcessor({
          getName: () => 'Crash',
          async postProcess() {
            const trigger = process.env.DIE_WHILE_NOTIFYING!;
            if (!fs.existsSync(trigger)) return;
            fs.renameSync(trigger, `${trigger}.${process.pid}`);
            process.kill(process.pid, 'SIGKILL');
          },
        });
      },
    }),
});
