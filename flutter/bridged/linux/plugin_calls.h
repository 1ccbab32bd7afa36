#pragma once

#include <bridged_client.h>
#include <flutter_linux/flutter_linux.h>

// Answers a call on `bridged/plugin`, the channel of what the plugin does without the daemon.
void bridged_answer_plugin_call(BridgedClient *client, FlMethodCall *call);
