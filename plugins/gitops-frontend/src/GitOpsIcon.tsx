import type { IconComponent } from '@backstage/core-plugin-api';
import SvgIcon from '@material-ui/core/SvgIcon';

/** The icon of the on-call page, for a sidebar item. @public */
export const GitOpsIcon: IconComponent = props => (
  <SvgIcon {...props}>
    <path
      d="M2 12h4l3-8 6 16 3-8h4"
      fill="none"
      stroke="currentColor"
      strokeWidth={2}
      strokeLinecap="round"
      strokeLinejoin="round"
    />
  </SvgIcon>
);
