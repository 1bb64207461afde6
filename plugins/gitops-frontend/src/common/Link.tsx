import { Link as BackstageLink } from '@backstage/ui';
import { useTheme } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import type { PropsWithChildren } from 'react';

/** A link in running text. A `quiet` one has the text's colour. One that leaves the portal opens a new tab. */
export function Link(
  props: PropsWithChildren<{ to: string; title?: string; quiet?: boolean }>,
): JSX.Element {
  const { to, title, quiet } = props;
  const { palette } = useTheme();
  const isExternal = !to.startsWith('/');
  return (
    <BackstageLink
      href={to}
      title={title}
      style={{
        display: 'inline',
        font: 'inherit',
        color: quiet ? 'inherit' : palette.primary.main,
      }}
      {...(isExternal && { target: '_blank', rel: 'noopener noreferrer' })}
    >
      {props.children}
      {isExternal && <Typography variant="srOnly">, opens in a new tab</Typography>}
    </BackstageLink>
  );
}
