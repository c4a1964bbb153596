/** Keys and certificates, from the files that operators have. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.tls;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
