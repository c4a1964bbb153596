/** What nodes know of each other's queries, and what they say to each other about them. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.talking;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
