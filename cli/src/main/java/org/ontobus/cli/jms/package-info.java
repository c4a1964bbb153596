/** The commands' JMS client, which is Artemis' stock one. */
@NullMarked
package org.ontobus.cli.jms;

import org.jspecify.annotations.NullMarked;
