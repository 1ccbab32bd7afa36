#pragma once

#include <bridged_client.h>
#include <flutter_linux/flutter_linux.h>

// Answers a call on `bridged/plugin`, the channel of what the plugin does without the daemon.
void bridged_answer_plugin_call(BridgedClient *client, FlMethodCall *call);

// Answers with `bad_arguments`, and says that the method takes `wanted`.
void bridged_refuse_plugin_call(FlMethodCall *call, const char *wanted);
