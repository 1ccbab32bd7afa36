// A window with the plugin. Dart gets the command line.
#include <bridged/bridged_plugin.h>
#include <flutter_linux/flutter_linux.h>

int main(int argc, char **argv) {
  gtk_init(&argc, &argv);
  FlDartProject *project = fl_dart_project_new();
  fl_dart_project_set_dart_entrypoint_arguments(project, argv + 1);
  FlView *view = fl_view_new(project);

  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_container_add(GTK_CONTAINER(window), GTK_WIDGET(view));
  gtk_widget_show_all(window);
  bridged_plugin_register_with_registrar(
      fl_plugin_registry_get_registrar_for_plugin(FL_PLUGIN_REGISTRY(view), "BridgedPlugin"));
  gtk_main();
}
