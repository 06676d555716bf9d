package io.hivetopn.shell;

import java.util.ArrayList;

/**
 * A list in a plan, and the first thing of ours that an LLAP daemon reads there. A daemon with no
 * jar or with another build can only say which class it is unable to find, hence the name.
 */
public final class ThisDaemonLacksThisBuildOfHiveTopn_InstallItThereOrSet_topn_llap_enabled_false<T>
    extends ArrayList<T> {
  private static final long serialVersionUID = 1L;
}
