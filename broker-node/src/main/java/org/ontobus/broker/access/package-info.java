/** Who the users are, and what each may do. It knows of no protocol. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.access;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
