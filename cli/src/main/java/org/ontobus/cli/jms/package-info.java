/** The commands' JMS client, which is Artemis' stock one. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.jms;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
