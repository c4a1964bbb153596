/**
 * Durable events: each is kept as a letter, by its publisher and by carriers, until everyone who had registered for it has
 * acknowledged it. {@link org.ontobus.manet.custody.Custody} is the way in.
 */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.custody;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
