import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  SidebarSpacer,
} from '@backstage/core-components';
import { appThemeApiRef, useApi } from '@backstage/core-plugin-api';
import type { NavContentComponentProps } from '@backstage/plugin-app-react';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import { useTheme } from '@material-ui/core/styles';
import DarkIcon from '@material-ui/icons/Brightness4';
import LightIcon from '@material-ui/icons/Brightness7';
import MenuIcon from '@material-ui/icons/Menu';

function ThemeSwitch(): JSX.Element {
  const themes = useApi(appThemeApiRef);
  const isDark = useTheme().palette.type === 'dark';
  return (
    <SidebarItem
      icon={isDark ? LightIcon : DarkIcon}
      text={isDark ? 'Light theme' : 'Dark theme'}
      onClick={() => themes.setActiveThemeId(isDark ? 'light' : 'dark')}
    />
  );
}

export function PortalSidebar({ navItems }: NavContentComponentProps): JSX.Element {
  const nav = navItems.withComponent(item => (
    <SidebarItem icon={() => item.icon} to={item.href} text={item.title} />
  ));
  return (
    <Sidebar>
      <SidebarGroup label="Menu" icon={<MenuIcon />}>
        <SidebarSpacer />
        {nav.take('page:gitops')}
        {nav.take('page:catalog')}
        <NotificationsSidebarItem />
        <SidebarSpace />
        <SidebarDivider />
        <ThemeSwitch />
        {nav.take('page:user-settings')}
      </SidebarGroup>
    </Sidebar>
  );
}
