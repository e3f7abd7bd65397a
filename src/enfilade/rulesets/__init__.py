"""The bundled games. Each registers by entry point, as a plug-in would."""
