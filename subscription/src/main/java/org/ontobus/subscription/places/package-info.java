/** Tests on places as conditions, each behind a box of latitudes and longitudes that the index can search. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.places;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
