import { Content } from '@backstage/core-components';
import { ReactRouterV6PageRouter } from '@backstage/frontend-adapter-react-router-v6';
import { makeStyles } from '@material-ui/core/styles';
import { GitOpsContent } from './GitOpsContent';

const useStyles = makeStyles({ content: { '&&': { paddingTop: 0 } } });

export function AlphaPage(): JSX.Element {
  return (
    <ReactRouterV6PageRouter>
      {/* The app's header brings its own margin. */}
      <Content className={useStyles().content}>
        <GitOpsContent />
      </Content>
    </ReactRouterV6PageRouter>
  );
}
