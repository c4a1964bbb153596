/** What the schemas let a valid event hold at each path, and the rewrites that enumerations allow. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.domains;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
