/** What the schemas let a valid event hold at each path, and the rewrites that enumerations allow. */
@NullMarked
package org.ontobus.subscription.domains;

import org.jspecify.annotations.NullMarked;
