/** Tests on places as conditions, each behind a box of latitudes and longitudes that the index can search. */
@NullMarked
package org.ontobus.subscription.places;

import org.jspecify.annotations.NullMarked;
