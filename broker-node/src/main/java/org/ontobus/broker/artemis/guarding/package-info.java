/** Decides who gets in, and what each may send and use. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.guarding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
