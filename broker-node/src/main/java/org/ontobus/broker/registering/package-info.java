/** Orders the changes of schemas, rules and members in one numbered log, and has every node follow it. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.registering;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
