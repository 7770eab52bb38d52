apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  database: {{ printf "postgres://wiki:%s@%s" .Values.database.password .Values.database.host | quote }}
  {{- toYaml .Values.settings | nindent 2 }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  sessionKey: {{ randAlphaNum 32 | b64enc }}
