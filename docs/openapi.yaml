openapi: 3.1.0
info:
  title: Casino back office
  version: 0.2.0
  description: Baccarat and Deals Rummy. Money is a whole number of minor units.
paths:
  /api/v1/account-codes:
    get:
      operationId: account_codes_retrieve
      summary: The general journal's account codes
      tags:
      - account-codes
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccountCodes'
          description: ''
    post:
      operationId: account_codes_create
      description: An empty code removes its key. The keys that are left out stay
        as they are.
      summary: Set the general journal's account codes
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - account-codes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccountCodes'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccountCodes'
          description: ''
  /api/v1/alerts:
    get:
      operationId: alerts_retrieve
      summary: What needs the caller's attention, gravest first, up to 25 of a kind
      tags:
      - alerts
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AlertList'
          description: ''
  /api/v1/approvals:
    get:
      operationId: approvals_list
      summary: The caller's requests and those they may decide
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: status
        schema:
          $ref: '#/components/schemas/ApprovalStatus'
      - in: query
        name: subject_id
        schema:
          type: string
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - approvals
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Approval'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/approvals/{id}:
    get:
      operationId: approvals_retrieve
      summary: One request
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - approvals
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/approvals/{id}/approve:
    post:
      operationId: approvals_approve_create
      summary: Approve somebody else's request, which carries it out
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - approvals
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Decision'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/approvals/{id}/reject:
    post:
      operationId: approvals_reject_create
      summary: Reject somebody else's request
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - approvals
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Decision'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/approvals/{id}/withdraw:
    post:
      operationId: approvals_withdraw_create
      summary: Take back a request of the caller's own
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - approvals
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Decision'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/audits:
    get:
      operationId: audits_list
      summary: Audits, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - audits
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/AuditSummary'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: audits_create
      summary: 'Start an audit. A worker runs it: ask for it by id until it has finished'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - audits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAudit'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
          description: ''
  /api/v1/audits/{id}:
    get:
      operationId: audits_retrieve
      summary: An audit and its findings
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - audits
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
          description: ''
  /api/v1/audits/acknowledgements:
    post:
      operationId: audits_acknowledgements_create
      summary: Ask a second person to acknowledge the open faults about a person or
        a table
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - audits
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAcknowledgement'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/auth/launch:
    post:
      operationId: auth_launch_create
      description: A 401 has the code `invalid_code`.
      summary: Sign in with a launch code
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LaunchCode'
        required: true
      security:
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LaunchedSession'
          description: ''
  /api/v1/auth/login:
    post:
      operationId: auth_login_create
      description: |-
        A 401 has the code `invalid_credentials`, `locked_out`, `otp_required`, `invalid_otp` or
        `otp_not_enrolled`.
      summary: Sign in
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Credentials'
        required: true
      security:
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
  /api/v1/auth/logout:
    post:
      operationId: auth_logout_create
      summary: Revoke the caller's token
      tags:
      - auth
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '204':
          description: No response body
  /api/v1/auth/password:
    post:
      operationId: auth_password_create
      description: Every other sign-in ends. A wrong `current_password` counts towards
        a lock-out.
      summary: Change the caller's password
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PasswordChanged'
          description: ''
  /api/v1/auth/register:
    get:
      operationId: auth_register_retrieve
      description: Ignores the Authorization header, so that a stale token blocks
        nobody.
      summary: Whether players may register themselves
      tags:
      - auth
      security:
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Registration'
          description: ''
    post:
      operationId: auth_register_create
      description: Ignores the Authorization header, so that a stale token blocks
        nobody.
      summary: Register as a player, and sign in
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
        required: true
      security:
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
  /api/v1/baccarat/odds:
    get:
      operationId: baccarat_odds_retrieve
      summary: The exact odds of a fresh shoe
      parameters:
      - in: query
        name: banker_six_pays_half
        schema:
          type: boolean
      - in: query
        name: commission_bp
        schema:
          type: integer
          minimum: 0
          maximum: 10000
          format: int64
      - in: query
        name: decks
        schema:
          type: integer
          minimum: 1
          maximum: 8
          format: int64
      - in: query
        name: pair_pays
        schema:
          type: integer
          minimum: 1
          maximum: 100
          format: int64
      - in: query
        name: side_bets
        schema:
          description: Any of player_bonus, banker_bonus, either_pair, perfect_pair,
            with commas between.
          type: string
          maxLength: 200
      - in: query
        name: tableau
        schema:
          $ref: '#/components/schemas/Tableau'
      - in: query
        name: tie_pays
        schema:
          type: integer
          minimum: 1
          maximum: 100
          format: int64
      tags:
      - baccarat
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Odds'
          description: ''
  /api/v1/breaks:
    get:
      operationId: breaks_list
      summary: Breaks in statements, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: open
        schema:
          type: boolean
      - in: query
        name: provider
        schema:
          type: string
      - in: query
        name: statement
        schema:
          type: string
          format: uuid
      tags:
      - breaks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/StatementBreak'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/breaks/{id}/bookings:
    post:
      operationId: breaks_bookings_create
      description: The answer's `terms` are what a second person's approval posts.
        409 `nothing_to_book` says why a break cannot be booked.
      summary: Ask to make the books say what a break's statement says
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - breaks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBooking'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/cases:
    get:
      operationId: cases_list
      summary: List cases, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: kind
        schema:
          $ref: '#/components/schemas/CaseKind'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: status
        schema:
          $ref: '#/components/schemas/CaseStatus'
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - cases
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Case'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/cases/{id}:
    get:
      operationId: cases_retrieve
      summary: One case
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseWithNotes'
          description: ''
  /api/v1/cases/{id}/assign:
    post:
      operationId: cases_assign_create
      summary: Give a case an owner, and perhaps another due date
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseAssignment'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
  /api/v1/cases/{id}/close:
    post:
      operationId: cases_close_create
      summary: Close a case
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseClosing'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
  /api/v1/cases/{id}/link:
    post:
      operationId: cases_link_create
      summary: Link a deal or a payment to a case
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseLink'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
  /api/v1/cases/{id}/notes:
    post:
      operationId: cases_notes_create
      summary: Add a note to a case
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCaseNote'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseWithNotes'
          description: ''
  /api/v1/cases/{id}/release:
    post:
      operationId: cases_release_create
      summary: Release the withdrawals that a reported case holds
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseRelease'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
  /api/v1/cases/owners:
    get:
      operationId: cases_owners_list
      summary: Those who can own a case
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - cases
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/CaseOwner'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/chargebacks:
    post:
      operationId: chargebacks_create
      description: Withdrawals not yet sent are rejected first. What the wallet then
        lacks becomes a debt.
      summary: Record that a provider took back a deposit, or part of one
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      tags:
      - chargebacks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewChargeback'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
          description: ''
  /api/v1/chargebacks/{id}/reverse:
    post:
      operationId: chargebacks_reverse_create
      description: The answer is the reversal. Asking again gets the same one.
      summary: Reverse a chargeback
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - chargebacks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChargebackReversal'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
          description: ''
  /api/v1/currencies:
    get:
      operationId: currencies_retrieve
      summary: 'Each currency''s decimal places: those of ISO 4217, and play money'
      tags:
      - currencies
      security:
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties:
                  type: integer
                  format: int64
          description: ''
  /api/v1/deals:
    get:
      operationId: deals_list
      summary: List deals, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: game
        schema:
          type: string
          maxLength: 64
          minLength: 1
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - deals
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/BaccaratDeal'
                      - $ref: '#/components/schemas/RummyDeal'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/deals/{id}:
    get:
      operationId: deals_retrieve
      summary: 'A deal: its cards, its result, the caller''s wagers and the shuffle''s
        proof'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - deals
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratDeal'
                - $ref: '#/components/schemas/RummyDeal'
          description: ''
  /api/v1/deals/{id}/corrections:
    post:
      operationId: deals_corrections_create
      description: Nothing changes until a second person approves. The `facts` give
        the effect.
      summary: Ask for a Baccarat deal to be settled again, with other cards
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - deals
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCorrection'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/deals/{id}/events:
    get:
      operationId: deals_events_retrieve
      summary: A deal's events, oldest first
      parameters:
      - in: query
        name: after
        schema:
          description: The last version you have.
          type: integer
          minimum: 0
          maximum: 9007199254740992
          format: int64
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      tags:
      - deals
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/TableCreatedEvent'
                      - $ref: '#/components/schemas/TableRenamedEvent'
                      - $ref: '#/components/schemas/TableReservedEvent'
                      - $ref: '#/components/schemas/RulesChangedEvent'
                      - $ref: '#/components/schemas/TableOpenedEvent'
                      - $ref: '#/components/schemas/TablePausedEvent'
                      - $ref: '#/components/schemas/TableResumedEvent'
                      - $ref: '#/components/schemas/TableClosingEvent'
                      - $ref: '#/components/schemas/TableClosedEvent'
                      - $ref: '#/components/schemas/ClockRestartedEvent'
                      - $ref: '#/components/schemas/ShufflesCommittedEvent'
                      - $ref: '#/components/schemas/SeedAddedEvent'
                      - $ref: '#/components/schemas/ShufflesTakenEvent'
                      - $ref: '#/components/schemas/ShuffleRetiredEvent'
                      - $ref: '#/components/schemas/BaccaratShoeStartedEvent'
                      - $ref: '#/components/schemas/BaccaratShoeEndedEvent'
                      - $ref: '#/components/schemas/BaccaratBettingOpenedEvent'
                      - $ref: '#/components/schemas/BaccaratWagersPlacedEvent'
                      - $ref: '#/components/schemas/BaccaratWagerCancelledEvent'
                      - $ref: '#/components/schemas/BaccaratBettingClosedEvent'
                      - $ref: '#/components/schemas/BaccaratDealSettledEvent'
                      - $ref: '#/components/schemas/BaccaratDealVoidedEvent'
                      - $ref: '#/components/schemas/BaccaratIntervalEndedEvent'
                      - $ref: '#/components/schemas/BaccaratDealCorrectedEvent'
                      - $ref: '#/components/schemas/RummyMatchOpenedEvent'
                      - $ref: '#/components/schemas/RummySeatTakenEvent'
                      - $ref: '#/components/schemas/RummySeatSeededEvent'
                      - $ref: '#/components/schemas/RummyFeeRefundedEvent'
                      - $ref: '#/components/schemas/RummyMatchStartedEvent'
                      - $ref: '#/components/schemas/RummyHandsDealtEvent'
                      - $ref: '#/components/schemas/RummyCardDrawnEvent'
                      - $ref: '#/components/schemas/RummyCardDiscardedEvent'
                      - $ref: '#/components/schemas/RummyHandDeclaredEvent'
                      - $ref: '#/components/schemas/RummyTurnMissedEvent'
                      - $ref: '#/components/schemas/RummyPlayerDroppedEvent'
                      - $ref: '#/components/schemas/RummyDeckReshuffledEvent'
                      - $ref: '#/components/schemas/RummyDealScoredEvent'
                      - $ref: '#/components/schemas/RummyDealAbandonedEvent'
                      - $ref: '#/components/schemas/RummyTiebreakScheduledEvent'
                      - $ref: '#/components/schemas/RummyMatchFinishedEvent'
                      - $ref: '#/components/schemas/RummyMatchVoidedEvent'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/deals/{id}/receipt:
    get:
      operationId: deals_receipt_retrieve
      summary: A player's proof of a deal. 409 not_sealed_yet until it is in the log
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: player
        schema:
          description: 'For an auditor or a manager: whose.'
          type: string
          format: uuid
      tags:
      - deals
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealReceipt'
          description: ''
  /api/v1/evidence/bundle:
    get:
      operationId: evidence_bundle_retrieve
      summary: The evidence bundle of some gaming days, for `casino verify`
      parameters:
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        required: true
      tags:
      - evidence
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/gzip:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/evidence/checkpoint:
    get:
      operationId: evidence_checkpoint_retrieve
      description: A player's requests count as theirs, so that a crowd behind one
        address is not refused.
      summary: The log's latest checkpoint, as a C2SP signed note
      parameters:
      - in: query
        name: witnessed
        schema:
          description: The latest that has a cosignature.
          type: boolean
      tags:
      - evidence
      security:
      - bearerToken: []
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: ''
  /api/v1/evidence/consistency:
    get:
      operationId: evidence_consistency_retrieve
      description: A player's requests count as theirs, so that a crowd behind one
        address is not refused.
      summary: Proof that the log at one size begins with the log at another
      parameters:
      - in: query
        name: from
        schema:
          type: integer
          minimum: 0
          format: int64
        required: true
      - in: query
        name: to
        schema:
          type: integer
          minimum: 0
          format: int64
        required: true
      tags:
      - evidence
      security:
      - bearerToken: []
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsistencyProof'
          description: ''
  /api/v1/evidence/latest-seal:
    get:
      operationId: evidence_latest_seal_retrieve
      summary: The latest seal, to keep
      tags:
      - evidence
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedSeal'
          description: ''
  /api/v1/evidence/public-key:
    get:
      operationId: evidence_public_key_retrieve
      summary: The key that checks seals and bundles
      tags:
      - evidence
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublicKey'
          description: ''
  /api/v1/evidence/sample:
    get:
      operationId: evidence_sample_retrieve
      summary: Deals drawn from a checkpoint and your seed, each traced and judged
      parameters:
      - in: query
        name: checkpoint
        schema:
          description: As `evidence/checkpoint` gave it, before you made your seed
            known.
          type: string
        required: true
      - in: query
        name: count
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
        required: true
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
        required: true
      - in: query
        name: seed
        schema:
          description: Your own text, in ASCII.
          type: string
        required: true
      tags:
      - evidence
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sample'
          description: ''
  /api/v1/evidence/sample/xlsx:
    get:
      operationId: evidence_sample_xlsx_retrieve
      summary: A traced sample, as a workbook
      parameters:
      - in: query
        name: checkpoint
        schema:
          description: As `evidence/checkpoint` gave it, before you made your seed
            known.
          type: string
        required: true
      - in: query
        name: count
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
        required: true
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
        required: true
      - in: query
        name: seed
        schema:
          description: Your own text, in ASCII.
          type: string
        required: true
      tags:
      - evidence
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
    post:
      operationId: evidence_sample_xlsx_create
      summary: Have a worker make a sample's workbook
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - evidence
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Asked'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/evidence/software:
    get:
      operationId: evidence_software_retrieve
      description: A player's requests count as theirs, so that a crowd behind one
        address is not refused.
      summary: The version and the digest of the software that answers
      tags:
      - evidence
      security:
      - bearerToken: []
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Software'
          description: ''
  /api/v1/evidence/verifier-keys:
    get:
      operationId: evidence_verifier_keys_retrieve
      description: A player's requests count as theirs, so that a crowd behind one
        address is not refused.
      summary: The log's keys, its changes of key, its restores and its witnesses
      tags:
      - evidence
      security:
      - bearerToken: []
      - {}
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogKeys'
          description: ''
  /api/v1/feed:
    get:
      operationId: feed_retrieve
      description: 'Send `cursor` as `after`: at once if there is `more`, even when
        this page is empty.'
      summary: Every transaction, table event, change to a player and alert, in one
        order
      parameters:
      - in: query
        name: after
        schema:
          description: The last page's cursor. Without it, the start.
          type: string
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: types
        schema:
          description: Such as transaction.posted,player.*
          type: string
      tags:
      - feed
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - cursor
                - more
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/TransactionItem'
                      - $ref: '#/components/schemas/TableEventItem'
                      - $ref: '#/components/schemas/PlayerChangeItem'
                      - $ref: '#/components/schemas/RestoreItem'
                      - $ref: '#/components/schemas/AlertItem'
                  cursor:
                    type: string
                  more:
                    type: boolean
          description: ''
  /api/v1/floor/restart:
    post:
      operationId: floor_restart_create
      summary: Allow new wagers and seats again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - floor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FloorSwitching'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FloorSwitched'
          description: ''
  /api/v1/floor/stop:
    post:
      operationId: floor_stop_create
      summary: Stop new wagers and seats on every table
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - floor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FloorSwitching'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FloorSwitched'
          description: ''
  /api/v1/imports:
    get:
      operationId: imports_list
      summary: Imports, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - imports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/PlayerImport'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: imports_create
      summary: 'Send the file of a new import. A worker reads it: ask for it by id'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewPlayerImport'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerImport'
          description: ''
  /api/v1/imports/{id}:
    get:
      operationId: imports_retrieve
      summary: Where one import stands
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - imports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerImport'
          description: ''
  /api/v1/imports/{id}/ask:
    post:
      operationId: imports_ask_create
      summary: Ask a second person to approve an import whose dry run found no error
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - imports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/imports/{id}/choices:
    post:
      operationId: imports_choices_create
      description: What is left out stays as it is, and "" takes a choice back.
      summary: Say how to read the import's file, and have it read again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - imports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Choices'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerImport'
          description: ''
  /api/v1/imports/{id}/discard:
    post:
      operationId: imports_discard_create
      summary: Discard the import's file
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - imports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '204':
          description: No response body
  /api/v1/imports/{id}/errors:
    get:
      operationId: imports_errors_retrieve
      summary: Every error in the import's file, a line for each
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - imports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: ''
  /api/v1/imports/{id}/retry:
    post:
      operationId: imports_retry_create
      summary: Run an import again that was approved, and then stopped
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - imports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerImport'
          description: ''
  /api/v1/jobs:
    get:
      operationId: jobs_list
      summary: Your jobs, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - jobs
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/BackgroundJob'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/jobs/{id}:
    get:
      operationId: jobs_retrieve
      summary: A job and its progress
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/jobs/{id}/delete:
    post:
      operationId: jobs_delete_create
      summary: Cancel a job, or delete its file
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '204':
          description: No response body
  /api/v1/jobs/{id}/file:
    get:
      operationId: jobs_file_retrieve
      summary: The file of a job that is done
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/jobs/{id}/retry:
    post:
      operationId: jobs_retry_create
      summary: Try a failed job again. A new job takes its place
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/ledger/accounts:
    get:
      operationId: ledger_accounts_list
      description: 'By table, deal, match or time: the accounts that have an entry
        there or then.'
      summary: List ledger accounts
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: kind
        schema:
          description: An AccountKind, or an app's own.
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - ledger
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/LedgerAccount'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/ledger/beancount:
    get:
      operationId: ledger_beancount_retrieve
      summary: The whole ledger, for Beancount
      tags:
      - ledger
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/plain:
              schema:
                type: string
                format: binary
          description: ''
    post:
      operationId: ledger_beancount_create
      summary: Have a worker make the Beancount file
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - ledger
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/ledger/transactions:
    get:
      operationId: ledger_transactions_list
      summary: List ledger transactions with their entries, newest first
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id.
          type: integer
          minimum: 1
          maximum: 9007199254740992
          format: int64
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: kind
        schema:
          description: A TransactionKind, or an app's own.
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: reference
        schema:
          description: The whole reference, exactly.
          type: string
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - ledger
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/LedgerTransaction'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/ledger/transactions/{id}:
    get:
      operationId: ledger_transactions_retrieve
      summary: A ledger transaction
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - ledger
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LedgerTransaction'
          description: ''
  /api/v1/ledger/trial-balance:
    get:
      operationId: ledger_trial_balance_retrieve
      description: Every account that holds a balance, as of any moment. In each currency,
        debits equal credits. Narrowed to a table, deal or match, it counts only the
        entries made there.
      summary: Trial balance
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - ledger
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TrialBalanceReport'
          description: ''
  /api/v1/lock-outs:
    get:
      operationId: lock_outs_list
      summary: Players and staff who are locked out
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - lock-outs
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Lockout'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/lock-outs/{id}/lift:
    post:
      operationId: lock_outs_lift_create
      summary: Lift a player's or a member's lock-out
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - lock-outs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lockout'
          description: ''
  /api/v1/matches:
    get:
      operationId: matches_list
      summary: List matches, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - matches
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/RummyMatch'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/matches/{id}:
    get:
      operationId: matches_retrieve
      summary: A match
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - matches
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyMatch'
          description: ''
  /api/v1/matches/{id}/rematch:
    post:
      operationId: matches_rematch_create
      summary: Accept a rematch, within 15 seconds of the result
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - matches
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TicketTerms'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTicket'
          description: ''
  /api/v1/me:
    get:
      operationId: me_retrieve
      summary: The caller's wallets
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: ''
  /api/v1/me/complaints:
    get:
      operationId: me_complaints_list
      summary: The caller's complaints, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Complaint'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: me_complaints_create
      summary: Complain, about one of the caller's deals or in general
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewComplaint'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Complaint'
          description: ''
  /api/v1/me/deals:
    get:
      operationId: me_deals_list
      description: An auditor's list, held to the caller.
      summary: The caller's deals, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: game
        schema:
          type: string
          maxLength: 64
          minLength: 1
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/BaccaratDeal'
                      - $ref: '#/components/schemas/RummyDeal'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/me/exclusion:
    get:
      operationId: me_exclusion_retrieve
      summary: The time-out or self-exclusion that is running
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExclusionStatus'
          description: ''
    post:
      operationId: me_exclusion_create
      summary: Start or lengthen a time-out or self-exclusion, which nobody can shorten
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewExclusion'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExclusionStatus'
          description: ''
  /api/v1/me/export:
    get:
      operationId: me_export_retrieve
      summary: All that is held about the caller
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/me/limits:
    get:
      operationId: me_limits_retrieve
      summary: The limits in force
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LimitList'
          description: ''
    post:
      operationId: me_limits_create
      summary: 'Set a limit: a tighter one holds at once, a looser one after 24 hours'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLimit'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LimitList'
          description: ''
  /api/v1/me/mail:
    get:
      operationId: me_mail_retrieve
      summary: What the caller is mailed
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mail'
          description: ''
    post:
      operationId: me_mail_create
      summary: Set the caller's email address, or their alerts
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MailChanges'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mail'
          description: ''
  /api/v1/me/mail/reports:
    post:
      operationId: me_mail_reports_create
      summary: Have a report's file mailed to the caller
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMailedReport'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MailedReport'
          description: ''
  /api/v1/me/mail/reports/{id}/stop:
    post:
      operationId: me_mail_reports_stop_create
      summary: Stop mailing a report to the caller
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mail'
          description: ''
  /api/v1/me/matches:
    get:
      operationId: me_matches_list
      description: An auditor's list, held to the caller.
      summary: The caller's matches, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/RummyMatch'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/me/operator:
    get:
      operationId: me_operator_retrieve
      summary: The operator that the caller's token belongs to, and the games open
        to it
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnOperator'
          description: ''
  /api/v1/me/play-money:
    post:
      operationId: me_play_money_create
      description: What is in play counts. A wallet that is full already stays as
        it is.
      summary: Fill the caller's wallet of play money
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Wallet'
          description: ''
  /api/v1/me/session:
    get:
      operationId: me_session_retrieve
      summary: The time and net result of this sign-in
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sitting'
          description: ''
    post:
      operationId: me_session_create
      summary: Report activity, or set up reality checks
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SittingChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sitting'
          description: ''
  /api/v1/me/session/reality-check:
    post:
      operationId: me_session_reality_check_create
      summary: Answer a reality check, to carry on playing
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sitting'
          description: ''
  /api/v1/me/statement:
    get:
      operationId: me_statement_list
      summary: Every entry in the caller's wallets, newest first
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/StatementLine'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/me/stream:
    get:
      operationId: me_stream_retrieve
      description: Server-sent events. A change arrives within about a second.
      summary: 'Your wallets, tickets and turns: at once, and again whenever they
        change'
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/event-stream:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/OwnFrame'
          description: ''
  /api/v1/me/tables:
    get:
      operationId: me_tables_list
      summary: The tables where the caller has a seat or an open wager
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/BaccaratTable'
                      - $ref: '#/components/schemas/RummyTable'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/me/wagers:
    get:
      operationId: me_wagers_list
      description: An auditor's list, held to the caller.
      summary: The caller's wagers and entry fees, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Wager'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/me/withdrawal-requests:
    get:
      operationId: me_withdrawal_requests_list
      summary: The caller's withdrawals, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: status
        schema:
          $ref: '#/components/schemas/WithdrawalStatus'
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - me
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/OwnWithdrawalRequest'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: me_withdrawal_requests_create
      summary: Ask for a withdrawal, whose amount is held at once
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWithdrawalRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnWithdrawalRequest'
          description: ''
  /api/v1/months:
    get:
      operationId: months_list
      summary: List months' closes, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - months
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/MonthClose'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: months_create
      description: 409 `month_not_ready` says what is in the way. The close is listed
        once the job is done.
      summary: Prepare a month's close, for a second person to sign
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - months
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMonthClose'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/months/{id}:
    get:
      operationId: months_retrieve
      description: 409 `close_altered` if it is not what the staff log sealed.
      summary: A month's close, with its figures
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - months
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MonthCloseWithFigures'
          description: ''
  /api/v1/months/{id}/recheck:
    post:
      operationId: months_recheck_create
      description: The job fails if they differ, and its `problem` says how.
      summary: Work a close's figures out again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - months
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/months/{id}/workbook:
    get:
      operationId: months_workbook_retrieve
      summary: A close's workbook
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - months
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/movements:
    get:
      operationId: movements_list
      summary: 'Seamless wallets'' movements: newest first, or oldest first with state=waiting'
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: kind
        schema:
          $ref: '#/components/schemas/MovementKind'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: round
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: state
        schema:
          $ref: '#/components/schemas/MovementState'
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - movements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/WalletMovement'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/movements/{id}:
    get:
      operationId: movements_retrieve
      summary: A movement
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - movements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalletMovement'
          description: ''
  /api/v1/movements/{id}/send:
    post:
      operationId: movements_send_create
      summary: Send a movement that waits in the outbox now, and not at its next try
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - movements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalletMovement'
          description: ''
  /api/v1/movements/{id}/settle:
    post:
      operationId: movements_settle_create
      summary: Ask a second person to record that a movement was settled outside its
        wallet
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - movements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettlingOutside'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/operators:
    get:
      operationId: operators_list
      summary: Operators, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - operators
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/OperatorRecord'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: operators_create
      summary: Add an operator
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - operators
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewOperator'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorRecord'
          description: ''
  /api/v1/operators/{code}:
    get:
      operationId: operators_retrieve
      summary: An operator
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - operators
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorRecord'
          description: ''
    post:
      operationId: operators_change
      summary: Change an operator
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - operators
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OperatorChanges'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorRecord'
          description: ''
  /api/v1/operators/{code}/branding:
    get:
      operationId: operators_branding_retrieve
      summary: What an operator has of its own in the client
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - operators
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorBranding'
          description: ''
    post:
      operationId: operators_branding_create
      summary: Set an operator's name, logo, colours, help links and frame origins
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - operators
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BrandingChanges'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorBranding'
          description: ''
  /api/v1/operators/{code}/new-key:
    post:
      operationId: operators_new_key_create
      summary: Sign calls to an operator's wallet with a new key
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - operators
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorRecord'
          description: ''
  /api/v1/outbox:
    get:
      operationId: outbox_retrieve
      summary: What waits to be sent to each seamless operator's wallet
      tags:
      - outbox
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outbox'
          description: ''
  /api/v1/payments:
    get:
      operationId: payments_list
      summary: List players' payments through providers, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: kind
        schema:
          $ref: '#/components/schemas/PaymentKind'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: provider
        schema:
          type: string
      - in: query
        name: provider_reference
        schema:
          type: string
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - payments
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Payment'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/payments/{id}/charge-back:
    post:
      operationId: payments_charge_back_create
      summary: Record a chargeback
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - payments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Chargeback'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
          description: ''
  /api/v1/players:
    get:
      operationId: players_list
      summary: Find players
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: external_id
        schema:
          type: string
      - in: query
        name: is_test
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: username
        schema:
          type: string
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/PlayerName'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: players_create
      summary: Register a player
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/NewPlayer'
              - $ref: '#/components/schemas/NewRecord'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}:
    get:
      operationId: players_retrieve
      summary: A player's record
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/adjustments:
    post:
      operationId: players_adjustments_create
      summary: Adjust a wallet
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Adjustment'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/players/{id}/close:
    post:
      operationId: players_close_create
      description: Close an account, and sign its player out. The cashier can still
        pay out what is left.
      summary: Close the account
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatusChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/deposits:
    post:
      operationId: players_deposits_create
      description: |-
        Put money into a player's wallet.

        A provider's reference again gets the first receipt, or 409 `provider_reference_used` if the
        player, amount or currency differs.
      summary: Deposit
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CashMovement'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
          description: ''
  /api/v1/players/{id}/erase:
    post:
      operationId: players_erase_create
      description: Remove every detail of a closed account, for good. Asking again
        changes nothing.
      summary: Erase
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatusChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/exclusion:
    get:
      operationId: players_exclusion_retrieve
      summary: The time-out or self-exclusion that is running
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExclusionStatus'
          description: ''
    post:
      operationId: players_exclusion_create
      summary: Start or lengthen a time-out or self-exclusion, which nobody can shorten
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewExclusion'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExclusionStatus'
          description: ''
  /api/v1/players/{id}/export:
    get:
      operationId: players_export_retrieve
      summary: All that is held about a player
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/players/{id}/lift:
    post:
      operationId: players_lift_create
      summary: Lift a shared exclusion
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatusChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/players/{id}/limits:
    get:
      operationId: players_limits_retrieve
      summary: The limits in force
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LimitList'
          description: ''
    post:
      operationId: players_limits_create
      summary: 'Set a limit: a tighter one holds at once, a looser one after 24 hours'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLimit'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LimitList'
          description: ''
  /api/v1/players/{id}/notes:
    post:
      operationId: players_notes_create
      summary: Add a note
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewNote'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerNote'
          description: ''
  /api/v1/players/{id}/password:
    post:
      operationId: players_password_create
      summary: Give a player a new password
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordReset'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/profile:
    post:
      operationId: players_profile_create
      summary: Change a player's details, or the verdict of their identity check
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecordChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/reinstate:
    post:
      operationId: players_reinstate_create
      description: End a suspension, or open a closed account again.
      summary: Reinstate
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatusChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/repayments:
    post:
      operationId: players_repayments_create
      description: Repay, from a player's wallet, what they owe after a corrected
        deal or a chargeback.
      summary: Repay a debt
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CashMovement'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
          description: ''
  /api/v1/players/{id}/sessions:
    post:
      operationId: players_sessions_create
      summary: Get a code that signs a player in once, within 60 seconds
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLaunch'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Launch'
          description: ''
  /api/v1/players/{id}/sign-out:
    post:
      operationId: players_sign_out_create
      summary: End all of a player's sign-ins, streams and unused launch codes
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedOut'
          description: ''
  /api/v1/players/{id}/staff-texts:
    get:
      operationId: players_staff_texts_retrieve
      summary: Staff's notes and reasons about a player
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/players/{id}/suspend:
    post:
      operationId: players_suspend_create
      description: Stop a player's deposits, withdrawals and new play.
      summary: Suspend
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatusChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/players/{id}/transfers:
    post:
      operationId: players_transfers_create
      description: The same reference again gets the first answer, or 409 `reference_used`
        if it differs.
      summary: Move money in from the operator's wallet, or out to it
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTransfer'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Transfer'
          description: ''
  /api/v1/players/{id}/withdrawal-requests:
    post:
      operationId: players_withdrawal_requests_create
      summary: Queue a withdrawal for a player, as if they had asked
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWithdrawalRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/players/{id}/withdrawals:
    post:
      operationId: players_withdrawals_create
      description: Pay money out of a player's wallet, at once.
      summary: Withdraw
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CashMovement'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
          description: ''
  /api/v1/players/{id}/write-offs:
    post:
      operationId: players_write_offs_create
      summary: Write off a debt
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WriteOff'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/players/test-accounts:
    post:
      operationId: players_test_accounts_create
      summary: Register a test account
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTestAccount'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerName'
          description: ''
  /api/v1/providers:
    get:
      operationId: providers_list
      summary: List payment providers
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - providers
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Provider'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: providers_create
      summary: Add a payment provider
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - providers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProvider'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Provider'
          description: ''
  /api/v1/providers/{code}/balances:
    get:
      operationId: providers_balances_retrieve
      summary: What a provider owes by the books, beside its latest stated balance
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - providers
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProviderBalances'
          description: ''
  /api/v1/providers/{code}/fees:
    get:
      operationId: providers_fees_list
      summary: List a provider's own fees and their refunds, newest first
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - providers
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/HousePayment'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: providers_fees_create
      description: The same again gets the first answer. Its reference with other
        terms gets 409 `provider_reference_used`.
      summary: Record a provider's fee that belongs to no payment
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - providers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProviderFee'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HousePayment'
          description: ''
  /api/v1/providers/{code}/settlements:
    get:
      operationId: providers_settlements_list
      summary: List a provider's settlements and top-ups, newest first
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - providers
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/HousePayment'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: providers_settlements_create
      description: The same again gets the first answer. Its reference with other
        terms gets 409 `provider_reference_used`.
      summary: Record what a provider paid to the house's bank, or drew from it
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - providers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSettlement'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HousePayment'
          description: ''
  /api/v1/reconciliations:
    get:
      operationId: reconciliations_list
      summary: Reconciliations, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - reconciliations
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/WalletReconciliation'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: reconciliations_create
      summary: 'Send the file of a new reconciliation. A worker reads it: ask for
        it by id'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - reconciliations
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewWalletReconciliation'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalletReconciliation'
          description: ''
  /api/v1/reconciliations/{id}:
    get:
      operationId: reconciliations_retrieve
      summary: Where one reconciliation stands
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reconciliations
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalletReconciliation'
          description: ''
  /api/v1/reconciliations/{id}/choices:
    post:
      operationId: reconciliations_choices_create
      description: What is left out stays as it is, and "" takes a choice back.
      summary: Say how to read the reconciliation's file, and have it read again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reconciliations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WalletChoices'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalletReconciliation'
          description: ''
  /api/v1/reconciliations/{id}/discard:
    post:
      operationId: reconciliations_discard_create
      summary: Discard the reconciliation's file
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reconciliations
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '204':
          description: No response body
  /api/v1/reconciliations/{id}/errors:
    get:
      operationId: reconciliations_errors_retrieve
      summary: Every error in the reconciliation's file, a line for each
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reconciliations
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: ''
  /api/v1/reconciliations/{id}/findings:
    get:
      operationId: reconciliations_findings_list
      summary: What a reconciliation found
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: kind
        schema:
          $ref: '#/components/schemas/FindingKind'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - reconciliations
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/WalletFinding'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/reports/chip-dumping:
    get:
      operationId: reports_chip_dumping_retrieve
      description: Rummy players who meet often, where one keeps losing to the other,
        declares wrongly or walks away. A sign is a reason to read the deals, not
        proof. Chance is how often equal players would split their deals this unevenly.
      summary: Signs of chip dumping
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: min_deals
        schema:
          description: The fewest deals played together.
          type: integer
          minimum: 1
          maximum: 1000000
          format: int64
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChipDumpingReport'
          description: ''
  /api/v1/reports/chip-dumping/csv:
    get:
      operationId: reports_chip_dumping_csv_retrieve
      summary: Signs of chip dumping, as CSV
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: min_deals
        schema:
          description: The fewest deals played together.
          type: integer
          minimum: 1
          maximum: 1000000
          format: int64
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/chip-dumping/xlsx:
    get:
      operationId: reports_chip_dumping_xlsx_retrieve
      summary: Signs of chip dumping, as XLSX
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: min_deals
        schema:
          description: The fewest deals played together.
          type: integer
          minimum: 1
          maximum: 1000000
          format: int64
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/dealers:
    get:
      operationId: reports_dealers_retrieve
      description: Each dealer's deals, on the day that they began. A deal counts
        for whoever entered its cards, and a void for whoever opened its betting.
        Deals an hour includes the waits between deals, but no break of over 5 minutes.
      summary: Dealers
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealersReport'
          description: ''
  /api/v1/reports/dealers/csv:
    get:
      operationId: reports_dealers_csv_retrieve
      summary: Dealers, as CSV
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/dealers/xlsx:
    get:
      operationId: reports_dealers_xlsx_retrieve
      summary: Dealers, as XLSX
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/deals:
    get:
      operationId: reports_deals_retrieve
      description: Every deal, on the day that it began, with its result as it stands.
        A file also has the totals, the pairs, the commitment and its place in the
        log.
      summary: Deals
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealsReport'
          description: ''
  /api/v1/reports/deals/csv:
    get:
      operationId: reports_deals_csv_retrieve
      summary: Deals, as CSV
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/deals/xlsx:
    get:
      operationId: reports_deals_xlsx_retrieve
      summary: Deals, as XLSX
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/dormant-balances:
    get:
      operationId: reports_dormant_balances_retrieve
      description: Each wallet that holds money, the longest idle first. Activity
        is a deposit, a wager, a withdrawal or a transfer. A wallet that has had none
        counts from when it was opened.
      summary: Dormant balances
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: min_idle_days
        schema:
          description: Only wallets that were idle this long.
          type: integer
          minimum: 0
          maximum: 100000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DormantBalancesReport'
          description: ''
  /api/v1/reports/dormant-balances/csv:
    get:
      operationId: reports_dormant_balances_csv_retrieve
      summary: Dormant balances, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: min_idle_days
        schema:
          description: Only wallets that were idle this long.
          type: integer
          minimum: 0
          maximum: 100000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/dormant-balances/xlsx:
    get:
      operationId: reports_dormant_balances_xlsx_retrieve
      summary: Dormant balances, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: min_idle_days
        schema:
          description: Only wallets that were idle this long.
          type: integer
          minimum: 0
          maximum: 100000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/files:
    post:
      operationId: reports_files_create
      summary: Have a worker make a report's file. Ask for the job by id until it
        has finished
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReportFile'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackgroundJob'
          description: ''
  /api/v1/reports/games:
    get:
      operationId: reports_games_retrieve
      description: Each game over all of its tables, with a row for each pay table.
        Turnover is stakes and fees that were played. Gross revenue is turnover less
        payouts, plus commission. Return is the share of turnover that players got
        back. Test accounts count only in their own column, and play money nowhere.
      summary: Revenue by game
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamesReport'
          description: ''
  /api/v1/reports/games/csv:
    get:
      operationId: reports_games_csv_retrieve
      summary: Revenue by game, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/games/xlsx:
    get:
      operationId: reports_games_xlsx_retrieve
      summary: Revenue by game, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/general-journal:
    get:
      operationId: reports_general_journal_retrieve
      description: 'Summary lines for the accountant, under finance''s own account
        codes: what each kind of entry did to each kind of account, in a day or a
        month. They balance in each currency. Amount is credit less debit. Test accounts
        and play money are left out.'
      summary: General journal
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: per
        schema:
          description: What one journal covers. A day, if not given.
          enum:
          - day
          - month
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeneralJournalReport'
          description: ''
  /api/v1/reports/general-journal/csv:
    get:
      operationId: reports_general_journal_csv_retrieve
      summary: General journal, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: per
        schema:
          description: What one journal covers. A day, if not given.
          enum:
          - day
          - month
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/general-journal/xlsx:
    get:
      operationId: reports_general_journal_xlsx_retrieve
      summary: General journal, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: per
        schema:
          description: What one journal covers. A day, if not given.
          enum:
          - day
          - month
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/interventions:
    get:
      operationId: reports_interventions_retrieve
      description: Each on the day it was made, with its reason and its approver.
        A void needs one manager; one with no approver is the system's. Unpaid is
        what a correction could not take back. A debt that is written off counts as
        given to its player, until that is reversed.
      summary: Adjustments, corrections and voids
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InterventionsReport'
          description: ''
  /api/v1/reports/interventions/csv:
    get:
      operationId: reports_interventions_csv_retrieve
      summary: Adjustments, corrections and voids, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/interventions/xlsx:
    get:
      operationId: reports_interventions_xlsx_retrieve
      summary: Adjustments, corrections and voids, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/journal:
    get:
      operationId: reports_journal_retrieve
      description: Ledger entries in the order of their time. Every figure in the
        other reports opens here, narrowed to the entries that make it up. Amount
        is credit less debit.
      summary: Journal
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id or code.
          type: string
      - in: query
        name: account_kind
        schema:
          description: An AccountKind, or an app's own.
          type: string
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: entry_kind
        schema:
          description: An EntryKind, or an app's own.
          type: string
      - in: query
        name: event
        schema:
          type: string
          format: uuid
      - in: query
        name: figure
        schema:
          enum:
          - adjustments
          - chargebacks
          - cleared_chargebacks
          - cleared_deposits
          - cleared_withdrawals
          - clearing
          - commission
          - commission_paid
          - credit_balances
          - credits
          - debit_balances
          - debits
          - deposits
          - fees
          - gross_revenue
          - held
          - imported
          - in_play
          - interventions
          - large_wins
          - liability
          - net_result
          - owed
          - payouts
          - rake
          - settled
          - shortfalls
          - staked
          - transfers
          - turnover
          - voids
          - wallets
          - withdrawals
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: in_lobby
        schema:
          description: Only the tables of the Rummy lobby's tiers.
          enum:
          - 'yes'
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: min_idle_days
        schema:
          description: Only wallets that were idle this long.
          type: integer
          minimum: 0
          maximum: 100000
          format: int64
      - in: query
        name: money
        schema:
          description: Only real money, or only test accounts'. Neither is play money
            or chips.
          enum:
          - real
          - test
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: pay_table
        schema:
          type: string
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: transaction
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JournalReport'
          description: ''
  /api/v1/reports/journal/csv:
    get:
      operationId: reports_journal_csv_retrieve
      summary: Journal, as CSV
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id or code.
          type: string
      - in: query
        name: account_kind
        schema:
          description: An AccountKind, or an app's own.
          type: string
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: entry_kind
        schema:
          description: An EntryKind, or an app's own.
          type: string
      - in: query
        name: event
        schema:
          type: string
          format: uuid
      - in: query
        name: figure
        schema:
          enum:
          - adjustments
          - chargebacks
          - cleared_chargebacks
          - cleared_deposits
          - cleared_withdrawals
          - clearing
          - commission
          - commission_paid
          - credit_balances
          - credits
          - debit_balances
          - debits
          - deposits
          - fees
          - gross_revenue
          - held
          - imported
          - in_play
          - interventions
          - large_wins
          - liability
          - net_result
          - owed
          - payouts
          - rake
          - settled
          - shortfalls
          - staked
          - transfers
          - turnover
          - voids
          - wallets
          - withdrawals
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: in_lobby
        schema:
          description: Only the tables of the Rummy lobby's tiers.
          enum:
          - 'yes'
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: min_idle_days
        schema:
          description: Only wallets that were idle this long.
          type: integer
          minimum: 0
          maximum: 100000
          format: int64
      - in: query
        name: money
        schema:
          description: Only real money, or only test accounts'. Neither is play money
            or chips.
          enum:
          - real
          - test
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: pay_table
        schema:
          type: string
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: transaction
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/journal/xlsx:
    get:
      operationId: reports_journal_xlsx_retrieve
      summary: Journal, as XLSX
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id or code.
          type: string
      - in: query
        name: account_kind
        schema:
          description: An AccountKind, or an app's own.
          type: string
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: entry_kind
        schema:
          description: An EntryKind, or an app's own.
          type: string
      - in: query
        name: event
        schema:
          type: string
          format: uuid
      - in: query
        name: figure
        schema:
          enum:
          - adjustments
          - chargebacks
          - cleared_chargebacks
          - cleared_deposits
          - cleared_withdrawals
          - clearing
          - commission
          - commission_paid
          - credit_balances
          - credits
          - debit_balances
          - debits
          - deposits
          - fees
          - gross_revenue
          - held
          - imported
          - in_play
          - interventions
          - large_wins
          - liability
          - net_result
          - owed
          - payouts
          - rake
          - settled
          - shortfalls
          - staked
          - transfers
          - turnover
          - voids
          - wallets
          - withdrawals
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: in_lobby
        schema:
          description: Only the tables of the Rummy lobby's tiers.
          enum:
          - 'yes'
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: min_idle_days
        schema:
          description: Only wallets that were idle this long.
          type: integer
          minimum: 0
          maximum: 100000
          format: int64
      - in: query
        name: money
        schema:
          description: Only real money, or only test accounts'. Neither is play money
            or chips.
          enum:
          - real
          - test
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: pay_table
        schema:
          type: string
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: transaction
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/large-wins:
    get:
      operationId: reports_large_wins_retrieve
      description: Each prize, and each wager's win before commission, that reaches
        the operator's threshold. A win that a correction took back shows again, negative,
        on that day.
      summary: Large wins
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LargeWinsReport'
          description: ''
  /api/v1/reports/large-wins/csv:
    get:
      operationId: reports_large_wins_csv_retrieve
      summary: Large wins, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/large-wins/xlsx:
    get:
      operationId: reports_large_wins_xlsx_retrieve
      summary: Large wins, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/liability:
    get:
      operationId: reports_liability_retrieve
      description: 'What the house owes players at a moment: their wallets, the stakes
        in play at each table, and what is held for withdrawals not yet paid, or in
        the outbox to operators'' wallets. What players owe after a correction or
        a chargeback stands apart, and is not set off. Test accounts count only in
        their own column, and play money nowhere.'
      summary: Player liability
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LiabilityReport'
          description: ''
  /api/v1/reports/liability/csv:
    get:
      operationId: reports_liability_csv_retrieve
      summary: Player liability, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/liability/xlsx:
    get:
      operationId: reports_liability_xlsx_retrieve
      summary: Player liability, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/movements:
    get:
      operationId: reports_movements_retrieve
      description: Every bet, win and rollback of a seamless wallet, on the day that
        it was made, as it stands now. A file also has the ids by which the operator
        knows each.
      summary: Seamless movements
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MovementsReport'
          description: ''
  /api/v1/reports/movements/csv:
    get:
      operationId: reports_movements_csv_retrieve
      summary: Seamless movements, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/movements/xlsx:
    get:
      operationId: reports_movements_xlsx_retrieve
      summary: Seamless movements, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/operators:
    get:
      operationId: reports_operators_retrieve
      description: What the house kept of each operator's players' play. The rows
        add up to the revenue by game. A match's turnover and rake are shared by the
        fees paid. Transfers are what came from the operator's wallets, less what
        went back.
      summary: Revenue by operator
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OperatorsReport'
          description: ''
  /api/v1/reports/operators/csv:
    get:
      operationId: reports_operators_csv_retrieve
      summary: Revenue by operator, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/operators/xlsx:
    get:
      operationId: reports_operators_xlsx_retrieve
      summary: Revenue by operator, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/pair-deals:
    get:
      operationId: reports_pair_deals_retrieve
      description: Every Rummy deal that two players had for money, as it went for
        the first.
      summary: Deals of a pair
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: only
        schema:
          description: Only the deals that this column of chip-dumping counts.
          enum:
          - lost
          - walk_aways
          - won
          - wrong_declarations
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: rival
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairDealsReport'
          description: ''
  /api/v1/reports/pair-deals/csv:
    get:
      operationId: reports_pair_deals_csv_retrieve
      summary: Deals of a pair, as CSV
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: only
        schema:
          description: Only the deals that this column of chip-dumping counts.
          enum:
          - lost
          - walk_aways
          - won
          - wrong_declarations
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: rival
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/pair-deals/xlsx:
    get:
      operationId: reports_pair_deals_xlsx_retrieve
      summary: Deals of a pair, as XLSX
      parameters:
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: only
        schema:
          description: Only the deals that this column of chip-dumping counts.
          enum:
          - lost
          - walk_aways
          - won
          - wrong_declarations
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: rival
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/player-days:
    get:
      operationId: reports_player_days_retrieve
      description: Each wallet on each day that it moved. A row adds up from the opening
        balance to the closing one. Net result is staked, payouts and commission together.
        A withdrawal counts when it is asked for, and again if it is given back.
      summary: Players by day
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: money
        schema:
          description: Only real money, or only test accounts'. Neither is play money
            or chips.
          enum:
          - real
          - test
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerDaysReport'
          description: ''
  /api/v1/reports/player-days/csv:
    get:
      operationId: reports_player_days_csv_retrieve
      summary: Players by day, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: money
        schema:
          description: Only real money, or only test accounts'. Neither is play money
            or chips.
          enum:
          - real
          - test
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/player-days/xlsx:
    get:
      operationId: reports_player_days_xlsx_retrieve
      summary: Players by day, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: money
        schema:
          description: Only real money, or only test accounts'. Neither is play money
            or chips.
          enum:
          - real
          - test
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/providers:
    get:
      operationId: reports_providers_retrieve
      description: 'Each clearing account that moved: a provider''s, or with no name
        the cash desk''s. A row adds up from the opening balance to the closing one.
        Money that came in is a debit, and so negative. Withdrawals are net of returns,
        and chargebacks net of reversals. Settled is what went to the bank, less what
        was drawn from it.'
      summary: Providers and fees
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProvidersReport'
          description: ''
  /api/v1/reports/providers/csv:
    get:
      operationId: reports_providers_csv_retrieve
      summary: Providers and fees, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/providers/xlsx:
    get:
      operationId: reports_providers_xlsx_retrieve
      summary: Providers and fees, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/staff-log:
    get:
      operationId: reports_staff_log_retrieve
      description: Who did what, with a row for each value that an entry records.
        Values are as they were sealed, so amounts are in minor units.
      summary: Staff log
      parameters:
      - in: query
        name: action
        schema:
          description: An action, such as player_suspended.
          type: string
      - in: query
        name: actor
        schema:
          description: The id or username of whoever acted.
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffLogReport'
          description: ''
  /api/v1/reports/staff-log/csv:
    get:
      operationId: reports_staff_log_csv_retrieve
      summary: Staff log, as CSV
      parameters:
      - in: query
        name: action
        schema:
          description: An action, such as player_suspended.
          type: string
      - in: query
        name: actor
        schema:
          description: The id or username of whoever acted.
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/staff-log/xlsx:
    get:
      operationId: reports_staff_log_xlsx_retrieve
      summary: Staff log, as XLSX
      parameters:
      - in: query
        name: action
        schema:
          description: An action, such as player_suspended.
          type: string
      - in: query
        name: actor
        schema:
          description: The id or username of whoever acted.
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/statement:
    get:
      operationId: reports_statement_retrieve
      description: One account's entries, between its opening and closing balance.
        Name a player for their wallet, or any account by its code.
      summary: Account statement
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id or code.
          type: string
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementReport'
          description: ''
  /api/v1/reports/statement/csv:
    get:
      operationId: reports_statement_csv_retrieve
      summary: Account statement, as CSV
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id or code.
          type: string
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/statement/xlsx:
    get:
      operationId: reports_statement_xlsx_retrieve
      summary: Account statement, as XLSX
      parameters:
      - in: query
        name: account
        schema:
          description: An account's id or code.
          type: string
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/tables:
    get:
      operationId: reports_tables_retrieve
      description: Each table, with a row for each pay table that it used. A Rummy
        tier's tables count as one, unless you choose that tier. Turnover is stakes
        and fees that were played. Gross revenue is turnover less payouts, plus commission.
        Return is the share of turnover that players got back. Test accounts count
        only in their own column, and play money nowhere.
      summary: Revenue by table
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TablesReport'
          description: ''
  /api/v1/reports/tables/csv:
    get:
      operationId: reports_tables_csv_retrieve
      summary: Revenue by table, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/tables/xlsx:
    get:
      operationId: reports_tables_xlsx_retrieve
      summary: Revenue by table, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/tiers:
    get:
      operationId: reports_tiers_retrieve
      description: Each tier of the Rummy lobby, over all of its tables. Turnover
        is stakes and fees that were played. Gross revenue is turnover less payouts,
        plus commission. Return is the share of turnover that players got back. Test
        accounts count only in their own column, and play money nowhere.
      summary: Revenue by tier
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TiersReport'
          description: ''
  /api/v1/reports/tiers/csv:
    get:
      operationId: reports_tiers_csv_retrieve
      summary: Revenue by tier, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/tiers/xlsx:
    get:
      operationId: reports_tiers_xlsx_retrieve
      summary: Revenue by tier, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/trial-balance:
    get:
      operationId: reports_trial_balance_retrieve
      description: Every account that holds a balance, as of any moment. In each currency,
        debits equal credits. Narrowed to a table, deal or match, it counts only the
        entries made there.
      summary: Trial balance
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TrialBalanceReport'
          description: ''
  /api/v1/reports/trial-balance/csv:
    get:
      operationId: reports_trial_balance_csv_retrieve
      summary: Trial balance, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/trial-balance/xlsx:
    get:
      operationId: reports_trial_balance_xlsx_retrieve
      summary: Trial balance, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: tier
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/wagers:
    get:
      operationId: reports_wagers_retrieve
      description: Every stake and entry fee, on the day that it was settled or returned,
        or while it is open, placed. Paid is all that reached the wallet, after any
        correction.
      summary: Wagers
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WagersReport'
          description: ''
  /api/v1/reports/wagers/csv:
    get:
      operationId: reports_wagers_csv_retrieve
      summary: Wagers, as CSV
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/reports/wagers/xlsx:
    get:
      operationId: reports_wagers_xlsx_retrieve
      summary: Wagers, as XLSX
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - in: query
        name: first_day
        schema:
          description: The first gaming day.
          type: string
          format: date
      - in: query
        name: game
        schema:
          type: string
      - in: query
        name: last_day
        schema:
          description: The last gaming day, included.
          type: string
          format: date
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          description: A player's id or username.
          type: string
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Only entries before this time; without an offset, in the gaming
            day's zone.
          type: string
      tags:
      - reports
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
  /api/v1/restores:
    get:
      operationId: restores_list
      summary: The times that the site has gone back, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - restores
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Restore'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/restores/confirm:
    post:
      operationId: restores_confirm_create
      summary: Confirm a restore, so that play and payouts go on
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - restores
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestoreConfirmation'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Restore'
          description: ''
  /api/v1/restores/payouts:
    post:
      operationId: restores_payouts_create
      summary: Record a payout that was made in the stretch that a restore lost
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      tags:
      - restores
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LostPayout'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReenteredPayout'
          description: ''
  /api/v1/rummy/evaluate:
    post:
      operationId: rummy_evaluate_create
      summary: Score a hand, or judge a grouping of it
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvaluationRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evaluation'
          description: ''
  /api/v1/rummy/invitations:
    post:
      operationId: rummy_invitations_create
      summary: Make a code for a private match. Queue with it too
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewInvitation'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyInvitation'
          description: ''
  /api/v1/rummy/invitations/{code}:
    get:
      operationId: rummy_invitations_retrieve
      summary: An invitation, whose tier says what accepting it costs
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyInvitation'
          description: ''
  /api/v1/rummy/queue:
    get:
      operationId: rummy_queue_list
      summary: Your tickets, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: status
        schema:
          enum:
          - cancelled
          - expired
          - matched
          - waiting
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/RummyTicket'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: rummy_queue_create
      summary: Take a ticket, which holds the entry fee
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTicket'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTicket'
          description: ''
  /api/v1/rummy/queue/{id}:
    get:
      operationId: rummy_queue_retrieve
      summary: One of your tickets
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTicket'
          description: ''
  /api/v1/rummy/queue/{id}/cancel:
    post:
      operationId: rummy_queue_cancel_create
      summary: Cancel a waiting ticket, and get the fee back
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTicket'
          description: ''
  /api/v1/rummy/queue/{id}/stream:
    get:
      operationId: rummy_queue_stream_retrieve
      description: Server-sent events. The stream closes after a ticket that is not
        `waiting`. If you close it sooner, the ticket is not seated until you ask
        after it again, and is cancelled after 30 seconds.
      summary: 'One of your Rummy tickets: at once, and again the moment that it ends'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/event-stream:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/RummyTicket'
          description: ''
  /api/v1/rummy/separations:
    get:
      operationId: rummy_separations_list
      summary: List the pairs that are kept apart, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/RummySeparation'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: rummy_separations_create
      description: If both wait for one match to start, the later seat is given back.
      summary: Keep a pair apart
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeparation'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummySeparation'
          description: ''
  /api/v1/rummy/separations/{id}/lift:
    post:
      operationId: rummy_separations_lift_create
      summary: Let a pair that staff kept apart meet again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeparationLifting'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummySeparation'
          description: ''
  /api/v1/rummy/tiers:
    get:
      operationId: rummy_tiers_list
      summary: List the lobby's tiers
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: is_open
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/RummyTier'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: rummy_tiers_create
      summary: Make a tier, open unless `is_open` is false
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRummyTier'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTier'
          description: ''
  /api/v1/rummy/tiers/{id}:
    get:
      operationId: rummy_tiers_retrieve
      summary: A tier
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rummy
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTier'
          description: ''
    post:
      operationId: rummy_tiers_change
      summary: Change, close or open a tier. Its currency and rules never change
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rummy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TierChanges'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RummyTier'
          description: ''
  /api/v1/staff:
    get:
      operationId: staff_list
      summary: Staff, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - staff
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Member'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: staff_create
      summary: Add a member of staff
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMember'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff-log:
    get:
      operationId: staff_log_list
      summary: The staff log, newest first
      parameters:
      - in: query
        name: action
        schema:
          description: An action, such as player_suspended.
          type: string
      - in: query
        name: actor
        schema:
          description: The id or username of whoever acted.
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: subject_id
        schema:
          type: string
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - staff-log
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/StaffLogEntry'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/staff/{id}:
    get:
      operationId: staff_retrieve
      summary: A member of staff
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff/{id}/deactivate:
    post:
      operationId: staff_deactivate_create
      summary: Deactivate a member, signing them out and revoking their integration
        tokens
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff/{id}/email:
    post:
      operationId: staff_email_create
      summary: Set a member's email address
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmailChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff/{id}/password:
    post:
      operationId: staff_password_create
      summary: Give a member a new password
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordReset'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff/{id}/reactivate:
    post:
      operationId: staff_reactivate_create
      summary: Let a deactivated member sign in again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff/{id}/reset-authenticator:
    post:
      operationId: staff_reset_authenticator_create
      summary: Remove a member's authenticator, so that they can set up another
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/staff/{id}/roles:
    post:
      operationId: staff_roles_create
      summary: Set a member's roles
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - staff
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RolesChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
  /api/v1/statements:
    get:
      operationId: statements_list
      summary: Reconciled statements, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: provider
        schema:
          type: string
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/ProviderStatement'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/statements/{id}:
    get:
      operationId: statements_retrieve
      summary: A reconciled statement
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProviderStatement'
          description: ''
  /api/v1/statements/{id}/explain:
    post:
      operationId: statements_explain_create
      summary: Close breaks by explaining them. It moves no money
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BreakExplanation'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explained'
          description: ''
  /api/v1/statements/{id}/matches:
    get:
      operationId: statements_matches_list
      summary: The payments that a statement's lines match
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/MatchedPayment'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/statements/{id}/withdraw:
    post:
      operationId: statements_withdraw_create
      summary: Withdraw a statement, with its matches and its breaks. It moves no
        money
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatementWithdrawal'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProviderStatement'
          description: ''
  /api/v1/statements/uploads:
    get:
      operationId: statements_uploads_list
      summary: Statement uploads, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/StatementUpload'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: statements_uploads_create
      summary: 'Send the file of a new statement upload. A worker reads it: ask for
        it by id'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - statements
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewStatementUpload'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementUpload'
          description: ''
  /api/v1/statements/uploads/{id}:
    get:
      operationId: statements_uploads_retrieve
      summary: Where one statement upload stands
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementUpload'
          description: ''
  /api/v1/statements/uploads/{id}/choices:
    post:
      operationId: statements_uploads_choices_create
      description: What is left out stays as it is, and "" takes a choice back.
      summary: Say how to read the statement upload's file, and have it read again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Layout'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementUpload'
          description: ''
  /api/v1/statements/uploads/{id}/discard:
    post:
      operationId: statements_uploads_discard_create
      summary: Discard the statement upload's file
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '204':
          description: No response body
  /api/v1/statements/uploads/{id}/errors:
    get:
      operationId: statements_uploads_errors_retrieve
      summary: Every error in the statement upload's file, a line for each
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - statements
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: ''
  /api/v1/tables:
    get:
      operationId: tables_list
      summary: List tables
      parameters:
      - in: query
        name: currency
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: free_seats
        schema:
          description: At least this many.
          type: integer
          minimum: 0
          maximum: 100
          format: int64
      - in: query
        name: game
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: max_stake
        schema:
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      - in: query
        name: min_stake
        schema:
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      - in: query
        name: status
        schema:
          enum:
          - closed
          - closing
          - open
          - paused
      - in: query
        name: tier
        schema:
          description: That tier's tables, not the fixed ones.
          type: string
          format: uuid
      - in: query
        name: view
        schema:
          description: Only what a lobby draws, with an ETag.
          enum:
          - lobby
      tags:
      - tables
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/BaccaratTable'
                      - $ref: '#/components/schemas/RummyTable'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
      x-lobby-view:
        anyOf:
        - $ref: '#/components/schemas/BaccaratLobbyTable'
        - $ref: '#/components/schemas/RummyLobbyTable'
    post:
      operationId: tables_create
      summary: Make a table, closed
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/NewBaccaratTable'
              - $ref: '#/components/schemas/NewRummyTable'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
  /api/v1/tables/{id}:
    get:
      operationId: tables_retrieve
      summary: 'A table, as the caller sees it: now, or at a version or a time'
      parameters:
      - in: query
        name: at
        schema:
          description: As it was at this time.
          type: string
          format: date-time
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: version
        schema:
          description: As it was after this event.
          type: integer
          minimum: 1
          maximum: 9007199254740992
          format: int64
      tags:
      - tables
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
  /api/v1/tables/{id}/cancel-wager:
    post:
      operationId: tables_cancel_wager
      description: |-
        If your other wagers on that spot would fall below the minimum, they come back too.

        For players.
      summary: Take a wager back before betting closes.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CancelWagerRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/cancel-wagers:
    post:
      operationId: tables_cancel_wagers
      description: |-
        If your other wagers on one of their spots would fall below the minimum, they come back too.

        For players.
      summary: Take back those wagers, or all of yours in the deal, in one step.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CancelWagersRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/cards:
    post:
      operationId: tables_cards
      description: For dealers.
      summary: Enter the deal's four to six cards, which settles it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EnterCardsRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/close:
    post:
      operationId: tables_close
      description: |-
        `running` says what becomes of that deal or match: `play_on`, or `void`, which takes a reason
        and a `target` as a void does. A paused match needs it: playing on starts the clock again, and
        players who have left meanwhile lose.

        For managers.
      summary: Refund waiting seats, let the running deal or match finish, then close.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CloseRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/close-betting:
    post:
      operationId: tables_close_betting
      description: For dealers.
      summary: Close betting before its time is up.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CloseBettingRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/declare:
    post:
      operationId: tables_declare
      description: |-
        `groups` are judged as sent. Without them, the server finds the best arrangement.

        For players.
      summary: Put `card` in the finish slot and show the other 13. A wrong declaration
        scores 80.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeclareRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/discard:
    post:
      operationId: tables_discard
      description: For players.
      summary: End your turn by putting a card on the open deck.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiscardRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/draw:
    post:
      operationId: tables_draw
      description: For players.
      summary: Take the top card of the closed or the open deck.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/drop:
    post:
      operationId: tables_drop
      description: For players.
      summary: 'Leave a deal of three or more, before drawing: 20 points, or 40 if
        you have ever drawn.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DropRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/events:
    get:
      operationId: tables_events_retrieve
      summary: A table's events, oldest first, with no version missing
      parameters:
      - in: query
        name: after
        schema:
          description: The last version you have.
          type: integer
          minimum: 0
          maximum: 9007199254740992
          format: int64
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
      tags:
      - tables
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      anyOf:
                      - $ref: '#/components/schemas/TableCreatedEvent'
                      - $ref: '#/components/schemas/TableRenamedEvent'
                      - $ref: '#/components/schemas/TableReservedEvent'
                      - $ref: '#/components/schemas/RulesChangedEvent'
                      - $ref: '#/components/schemas/TableOpenedEvent'
                      - $ref: '#/components/schemas/TablePausedEvent'
                      - $ref: '#/components/schemas/TableResumedEvent'
                      - $ref: '#/components/schemas/TableClosingEvent'
                      - $ref: '#/components/schemas/TableClosedEvent'
                      - $ref: '#/components/schemas/ClockRestartedEvent'
                      - $ref: '#/components/schemas/ShufflesCommittedEvent'
                      - $ref: '#/components/schemas/SeedAddedEvent'
                      - $ref: '#/components/schemas/ShufflesTakenEvent'
                      - $ref: '#/components/schemas/ShuffleRetiredEvent'
                      - $ref: '#/components/schemas/BaccaratShoeStartedEvent'
                      - $ref: '#/components/schemas/BaccaratShoeEndedEvent'
                      - $ref: '#/components/schemas/BaccaratBettingOpenedEvent'
                      - $ref: '#/components/schemas/BaccaratWagersPlacedEvent'
                      - $ref: '#/components/schemas/BaccaratWagerCancelledEvent'
                      - $ref: '#/components/schemas/BaccaratBettingClosedEvent'
                      - $ref: '#/components/schemas/BaccaratDealSettledEvent'
                      - $ref: '#/components/schemas/BaccaratDealVoidedEvent'
                      - $ref: '#/components/schemas/BaccaratIntervalEndedEvent'
                      - $ref: '#/components/schemas/BaccaratDealCorrectedEvent'
                      - $ref: '#/components/schemas/RummyMatchOpenedEvent'
                      - $ref: '#/components/schemas/RummySeatTakenEvent'
                      - $ref: '#/components/schemas/RummySeatSeededEvent'
                      - $ref: '#/components/schemas/RummyFeeRefundedEvent'
                      - $ref: '#/components/schemas/RummyMatchStartedEvent'
                      - $ref: '#/components/schemas/RummyHandsDealtEvent'
                      - $ref: '#/components/schemas/RummyCardDrawnEvent'
                      - $ref: '#/components/schemas/RummyCardDiscardedEvent'
                      - $ref: '#/components/schemas/RummyHandDeclaredEvent'
                      - $ref: '#/components/schemas/RummyTurnMissedEvent'
                      - $ref: '#/components/schemas/RummyPlayerDroppedEvent'
                      - $ref: '#/components/schemas/RummyDeckReshuffledEvent'
                      - $ref: '#/components/schemas/RummyDealScoredEvent'
                      - $ref: '#/components/schemas/RummyDealAbandonedEvent'
                      - $ref: '#/components/schemas/RummyTiebreakScheduledEvent'
                      - $ref: '#/components/schemas/RummyMatchFinishedEvent'
                      - $ref: '#/components/schemas/RummyMatchVoidedEvent'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/tables/{id}/exposure:
    get:
      operationId: tables_exposure
      summary: The most that the running deal can cost the house
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Exposure'
          description: ''
  /api/v1/tables/{id}/join:
    post:
      operationId: tables_join
      description: |-
        Give the `entry_fee` that the player saw, and they never pay another.

        For players.
      summary: Take a seat and pay the entry fee. `client_seed` goes into all of the
        match's shuffles.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/leave:
    post:
      operationId: tables_leave
      description: For players.
      summary: Give up your seat before the match starts, and get the fee back.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeaveRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/new-shoe:
    post:
      operationId: tables_new_shoe
      description: For dealers.
      summary: Between deals, start a new shoe under the table's latest settings.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewShoeRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/open:
    post:
      operationId: tables_open
      description: For managers.
      summary: Open the table for play.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/open-betting:
    post:
      operationId: tables_open_betting
      description: For dealers.
      summary: Begin a deal from the physical shoe.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenBettingRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/operators:
    post:
      operationId: tables_operators
      description: |-
        Wagers and seats that are already taken stand.

        For managers.
      summary: Keep the table to the players of these operators, or with none open
        it to all.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReserveRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/pause:
    post:
      operationId: tables_pause
      description: For managers.
      summary: Freeze the clock, and refuse moves and new wagers.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PauseRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/preview:
    post:
      operationId: tables_preview
      description: Changes nothing. For dealers.
      summary: The totals of the cards so far, and who draws next
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Preview'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealPreview'
          description: ''
  /api/v1/tables/{id}/rename:
    post:
      operationId: tables_rename
      description: For managers.
      summary: Give the table another name, at once.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RenameRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/resume:
    post:
      operationId: tables_resume
      description: For managers.
      summary: Go on, with the time that was left.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResumeRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/rules:
    post:
      operationId: tables_rules
      description: For managers.
      summary: Change settings, from the next shoe or match on.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/ChangeBaccaratRulesRequest'
              - $ref: '#/components/schemas/ChangeRummyRulesRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/seat-seed:
    post:
      operationId: tables_seat_seed
      description: |-
        `commitment` is the table's `next_commitment`, as you saw it once you were seated.

        For players.
      summary: Send the seed that your ticket promised. It goes into all of the match's
        shuffles.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeedSeatRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/seed:
    post:
      operationId: tables_seed
      description: For players.
      summary: Add your own randomness to the next committed shuffle, replacing your
        earlier seed.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AddSeedRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/stream:
    get:
      operationId: tables_stream_retrieve
      description: Server-sent events. `id` is the version, and `data` is one event
        as JSON. With `view=live`, it is a LiveFrame.
      summary: A table's events as they commit, or its live view, redacted for the
        caller
      parameters:
      - in: header
        name: Last-Event-ID
        schema:
          type: integer
          format: int64
        description: Overrides `after`.
      - in: query
        name: after
        schema:
          description: The last version you have.
          type: integer
          minimum: 0
          maximum: 9007199254740992
          format: int64
      - in: query
        name: currency
        schema:
          description: Of the live view's `balance`, if not the table's own.
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: view
        schema:
          description: The whole table, and then what changes.
          enum:
          - live
      tags:
      - tables
      security:
      - bearerToken: []
      - streamTicket: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            text/event-stream:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema:
                      anyOf:
                      - $ref: '#/components/schemas/TableCreatedEvent'
                      - $ref: '#/components/schemas/TableRenamedEvent'
                      - $ref: '#/components/schemas/TableReservedEvent'
                      - $ref: '#/components/schemas/RulesChangedEvent'
                      - $ref: '#/components/schemas/TableOpenedEvent'
                      - $ref: '#/components/schemas/TablePausedEvent'
                      - $ref: '#/components/schemas/TableResumedEvent'
                      - $ref: '#/components/schemas/TableClosingEvent'
                      - $ref: '#/components/schemas/TableClosedEvent'
                      - $ref: '#/components/schemas/ClockRestartedEvent'
                      - $ref: '#/components/schemas/ShufflesCommittedEvent'
                      - $ref: '#/components/schemas/SeedAddedEvent'
                      - $ref: '#/components/schemas/ShufflesTakenEvent'
                      - $ref: '#/components/schemas/ShuffleRetiredEvent'
                      - $ref: '#/components/schemas/BaccaratShoeStartedEvent'
                      - $ref: '#/components/schemas/BaccaratShoeEndedEvent'
                      - $ref: '#/components/schemas/BaccaratBettingOpenedEvent'
                      - $ref: '#/components/schemas/BaccaratWagersPlacedEvent'
                      - $ref: '#/components/schemas/BaccaratWagerCancelledEvent'
                      - $ref: '#/components/schemas/BaccaratBettingClosedEvent'
                      - $ref: '#/components/schemas/BaccaratDealSettledEvent'
                      - $ref: '#/components/schemas/BaccaratDealVoidedEvent'
                      - $ref: '#/components/schemas/BaccaratIntervalEndedEvent'
                      - $ref: '#/components/schemas/BaccaratDealCorrectedEvent'
                      - $ref: '#/components/schemas/RummyMatchOpenedEvent'
                      - $ref: '#/components/schemas/RummySeatTakenEvent'
                      - $ref: '#/components/schemas/RummySeatSeededEvent'
                      - $ref: '#/components/schemas/RummyFeeRefundedEvent'
                      - $ref: '#/components/schemas/RummyMatchStartedEvent'
                      - $ref: '#/components/schemas/RummyHandsDealtEvent'
                      - $ref: '#/components/schemas/RummyCardDrawnEvent'
                      - $ref: '#/components/schemas/RummyCardDiscardedEvent'
                      - $ref: '#/components/schemas/RummyHandDeclaredEvent'
                      - $ref: '#/components/schemas/RummyTurnMissedEvent'
                      - $ref: '#/components/schemas/RummyPlayerDroppedEvent'
                      - $ref: '#/components/schemas/RummyDeckReshuffledEvent'
                      - $ref: '#/components/schemas/RummyDealScoredEvent'
                      - $ref: '#/components/schemas/RummyDealAbandonedEvent'
                      - $ref: '#/components/schemas/RummyTiebreakScheduledEvent'
                      - $ref: '#/components/schemas/RummyMatchFinishedEvent'
                      - $ref: '#/components/schemas/RummyMatchVoidedEvent'
                      - $ref: '#/components/schemas/LiveFrame'
          description: ''
  /api/v1/tables/{id}/stream-ticket:
    post:
      operationId: tables_stream_ticket_create
      summary: A short-lived ticket for the stream's URL
      parameters:
      - in: query
        name: after
        schema:
          description: By default, the table's version now.
          type: integer
          minimum: 0
          maximum: 9007199254740992
          format: int64
      - in: query
        name: currency
        schema:
          description: Of the live view's `balance`, if not the table's own.
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: view
        schema:
          enum:
          - live
      tags:
      - tables
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StreamTicket'
          description: ''
  /api/v1/tables/{id}/void:
    post:
      operationId: tables_void
      description: |-
        `target`, the id of that deal or match, makes sure that a later one is not voided instead.

        For managers.
      summary: Call off the running deal or match and return every stake. Needs a
        reason.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VoidRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tables/{id}/wagers:
    post:
      operationId: tables_wagers
      description: |-
        Its `currency` is the table's own, unless it names one of the table's `currencies`.

        For players.
      summary: Place a slip of wagers while betting is open. It is accepted whole
        or not at all.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
        required: true
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`return=minimal` gets a LightAnswer.'
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlaceWagersRequest'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BaccaratTable'
                - $ref: '#/components/schemas/RummyTable'
          description: ''
      x-light-answer:
        $ref: '#/components/schemas/LightAnswer'
  /api/v1/tokens:
    get:
      operationId: tokens_list
      summary: Integration tokens, newest first, without their secrets
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - tokens
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/IntegrationToken'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/tokens/{id}/revoke:
    post:
      operationId: tokens_revoke_create
      summary: Revoke an integration token, at once and for good
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessChange'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IntegrationToken'
          description: ''
  /api/v1/transfers:
    get:
      operationId: transfers_list
      summary: List transfers, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: operator
        schema:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: reference
        schema:
          type: string
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - transfers
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Transfer'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/wagers:
    get:
      operationId: wagers_list
      summary: List wagers and entry fees, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: deal
        schema:
          type: string
          format: uuid
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: match
        schema:
          type: string
          format: uuid
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: table
        schema:
          type: string
          format: uuid
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - wagers
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/Wager'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/webhooks:
    get:
      operationId: webhooks_list
      summary: Webhooks, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/WebhookStatus'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
    post:
      operationId: webhooks_create
      summary: Add a webhook
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
          description: ''
  /api/v1/webhooks/{id}:
    get:
      operationId: webhooks_retrieve
      summary: A webhook
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookStatus'
          description: ''
    post:
      operationId: webhooks_change
      summary: Change a webhook's address or types
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookChanges'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookStatus'
          description: ''
  /api/v1/webhooks/{id}/deliveries:
    get:
      operationId: webhooks_deliveries_list
      summary: A webhook's latest deliveries, newest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/WebhookDelivery'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/webhooks/{id}/disable:
    post:
      operationId: webhooks_disable_create
      summary: Stop deliveries, keeping the webhook's place
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookStatus'
          description: ''
  /api/v1/webhooks/{id}/enable:
    post:
      operationId: webhooks_enable_create
      summary: Carry on from where it stopped, and retry at once
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookStatus'
          description: ''
  /api/v1/webhooks/{id}/remove:
    post:
      operationId: webhooks_remove_create
      summary: Remove a webhook, with its secret and its deliveries
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemovedWebhook'
          description: ''
  /api/v1/webhooks/{id}/replay:
    post:
      operationId: webhooks_replay_create
      summary: Deliver a range of the feed again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookReplay'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookStatus'
          description: ''
  /api/v1/webhooks/{id}/rotate:
    post:
      operationId: webhooks_rotate_create
      summary: Give a webhook a new secret
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRotation'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
          description: ''
  /api/v1/webhooks/{id}/test:
    post:
      operationId: webhooks_test_create
      summary: Send a test. Its outcome is among the deliveries
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDelivery'
          description: ''
  /api/v1/withdrawal-requests:
    get:
      operationId: withdrawal_requests_list
      summary: List withdrawals, oldest first
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
          format: int64
      - in: query
        name: player
        schema:
          type: string
          format: uuid
      - in: query
        name: since
        schema:
          description: At or after this time.
          type: string
          format: date-time
      - in: query
        name: status
        schema:
          $ref: '#/components/schemas/WithdrawalStatus'
      - in: query
        name: until
        schema:
          description: Before this time.
          type: string
          format: date-time
      tags:
      - withdrawal-requests
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                type: object
                required:
                - results
                - next
                properties:
                  results:
                    type: array
                    items:
                      $ref: '#/components/schemas/WithdrawalRequest'
                  next:
                    type:
                    - string
                    - 'null'
          description: ''
  /api/v1/withdrawal-requests/{id}:
    get:
      operationId: withdrawal_requests_retrieve
      summary: One withdrawal
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/approve:
    post:
      operationId: withdrawal_requests_approve_create
      description: A large one stays `requested` until a second person has approved
        it too.
      summary: Approve a withdrawal
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/cancel:
    post:
      operationId: withdrawal_requests_cancel_create
      summary: Take back a withdrawal that is not yet approved
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnWithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/failed:
    post:
      operationId: withdrawal_requests_failed_create
      summary: Record that a withdrawal could not be paid, and give the money back
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalEnding'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/paid:
    post:
      operationId: withdrawal_requests_paid_create
      summary: Record that the provider paid a withdrawal
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalPayout'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/paid-late:
    post:
      operationId: withdrawal_requests_paid_late_create
      summary: Ask to record that a withdrawal which was given back had been paid
        after all
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LatePayout'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: ''
  /api/v1/withdrawal-requests/{id}/reject:
    post:
      operationId: withdrawal_requests_reject_create
      summary: Reject a withdrawal that is not yet sent, and give the money back
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalEnding'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/returned:
    post:
      operationId: withdrawal_requests_returned_create
      summary: Record that a paid withdrawal came back, and give the money back
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalReturn'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/sent:
    post:
      operationId: withdrawal_requests_sent_create
      summary: Record that an approved withdrawal was handed to a provider
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalSending'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
  /api/v1/withdrawal-requests/{id}/sent-before-restore:
    post:
      operationId: withdrawal_requests_sent_before_restore_create
      description: It is approved first, if it was not. Until it is `sent`, another
        must record it.
      summary: Record that a withdrawal was sent in the stretch that a restore lost
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]([ -~]{0,253}[!-~])?$
        description: A retry with the same key gets the first answer, and changes
          nothing.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - withdrawal-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalSending'
        required: true
      security:
      - bearerToken: []
      responses:
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WithdrawalRequest'
          description: ''
components:
  securitySchemes:
    bearerToken:
      type: http
      scheme: bearer
    streamTicket:
      type: apiKey
      in: query
      name: ticket
  responses:
    Error400:
      description: The request is malformed.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error401:
      description: The token is missing, expired or revoked.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error403:
      description: The caller's role does not allow this.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error404:
      description: There is no such thing.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error429:
      description: Too many requests. Wait for Retry-After seconds.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error503:
      description: The database cannot be reached, or the site is overloaded. Wait
        for Retry-After.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error409:
      description: The rules or the balance forbid this now.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error413:
      description: The body is too large.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error415:
      description: The body is not JSON.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error422:
      description: The Idempotency-Key was used for another request.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
  schemas:
    AccessChange:
      title: AccessChange
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    AccountCodes:
      title: AccountCodes
      description: By keys such as `wallet`, `bank:INR`, `clearing:razorpay` and `fees:razorpay:INR`.
      type: object
      properties:
        codes:
          type: object
          additionalProperties:
            type: string
      required:
      - codes
      additionalProperties: false
    AccountKind:
      title: AccountKind
      enum:
      - adjustments
      - bank
      - chip_bank
      - chip_stack
      - clearing
      - commission
      - fees
      - held
      - house
      - opening
      - play_money
      - rake
      - receivable
      - stakes
      - tickets
      - transfers
      - wallet
      - write_offs
    Acknowledged:
      title: Acknowledged
      description: |-
        Faults about one person or table that two people have owned up to. `staff_log` is the
        request's row, and `findings` are those of the faults that this audit met.
      type: object
      properties:
        staff_log:
          type: string
        person:
          anyOf:
          - type: string
          - type: 'null'
        fault_count:
          type: integer
          format: int64
        requested_by:
          type: string
        approved_by:
          type: string
        approved_at:
          type: string
        reason:
          type: string
          default: ''
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          default: []
        table:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - staff_log
      - person
      - fault_count
      - requested_by
      - approved_by
      - approved_at
    AddSeedRequest:
      title: AddSeedRequest
      type: object
      properties:
        client_seed:
          type: string
          maxLength: 128
          minLength: 1
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required:
      - client_seed
      additionalProperties: false
    Adjustment:
      title: Adjustment
      description: A positive `amount` credits the wallet, and a negative one debits
        it.
      type: object
      properties:
        amount:
          type: integer
          minimum: -1000000000000
          maximum: 1000000000000
          format: int64
        currency:
          examples:
          - INR
          type: string
        reason:
          type: string
          maxLength: 500
      required:
      - amount
      - currency
      - reason
      additionalProperties: false
    AlertItem:
      title: AlertItem
      type: object
      properties:
        id:
          type: string
          format: uuid
        place:
          type: integer
          format: int64
        type:
          type: string
        at:
          type: string
        data:
          $ref: '#/components/schemas/FeedAlert'
      required:
      - id
      - place
      - type
      - at
      - data
    AlertList:
      title: AlertList
      description: There is only one page.
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AlertNotice'
        next:
          type: 'null'
          default: null
      required:
      - results
    AlertNotice:
      title: AlertNotice
      description: '`alert` is its name in the metrics and the feed. `url` is its
        page in the admin.'
      type: object
      properties:
        alert:
          type: string
        label:
          type: string
        tone:
          enum:
          - bad
          - info
          - warn
        text:
          type: string
        url:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - alert
      - label
      - tone
      - text
      - url
    Approval:
      title: Approval
      description: '`terms` are what approving carries out, and `facts` say the same
        in words.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        kind:
          type: string
        status:
          $ref: '#/components/schemas/ApprovalStatus'
        subject_type:
          type: string
        subject_id:
          type: string
        summary:
          type: string
        facts:
          type: object
          additionalProperties:
            type: string
        terms:
          type: object
        reason:
          type: string
        requested_by:
          type: string
          format: uuid
        requested_at:
          type: string
        decided_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        decided_at:
          anyOf:
          - type: string
          - type: 'null'
        comment:
          type: string
      required:
      - id
      - kind
      - status
      - subject_type
      - subject_id
      - summary
      - facts
      - terms
      - reason
      - requested_by
      - requested_at
      - decided_by
      - decided_at
      - comment
    ApprovalStatus:
      title: ApprovalStatus
      enum:
      - approved
      - pending
      - rejected
      - withdrawn
    Asked:
      title: Asked
      type: object
      properties:
        first_day:
          description: The first gaming day.
          type: string
          format: date
        last_day:
          description: The last gaming day, included.
          type: string
          format: date
        checkpoint:
          description: As `evidence/checkpoint` gave it, before you made your seed
            known.
          type: string
        seed:
          description: Your own text, in ASCII.
          type: string
        count:
          type: integer
          minimum: 1
          maximum: 1000
          format: int64
          description: The default is `25`.
      required:
      - first_day
      - last_day
      - checkpoint
      - seed
      additionalProperties: false
    Audit:
      title: Audit
      description: '`notes` say what could not be judged.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          type: string
        origin:
          type: string
        requested_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        requested_at:
          type: string
        finished_at:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        last_seal:
          type: integer
          format: int64
        fault_count:
          type: integer
          format: int64
        checked:
          type: object
          additionalProperties:
            type: integer
            format: int64
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        notes:
          type: array
          items:
            type: string
        acknowledged:
          type: array
          items:
            $ref: '#/components/schemas/Acknowledged'
          default: []
      required:
      - id
      - status
      - origin
      - requested_by
      - requested_at
      - finished_at
      - since
      - last_seal
      - fault_count
      - checked
      - findings
      - notes
    AuditSummary:
      title: AuditSummary
      description: '`status` is queued, running, sound, faulty or interrupted. `since`
        is null for everything.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          type: string
        origin:
          type: string
        requested_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        requested_at:
          type: string
        finished_at:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        last_seal:
          type: integer
          format: int64
        fault_count:
          type: integer
          format: int64
        checked:
          type: object
          additionalProperties:
            type: integer
            format: int64
      required:
      - id
      - status
      - origin
      - requested_by
      - requested_at
      - finished_at
      - since
      - last_seal
      - fault_count
      - checked
    BaccaratBettingClosedEvent:
      title: BaccaratBettingClosedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - betting_closed
        at:
          type: string
        data:
          $ref: '#/components/schemas/BettingClosed'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratBettingOpenedEvent:
      title: BaccaratBettingOpenedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - betting_opened
        at:
          type: string
        data:
          $ref: '#/components/schemas/BettingOpened'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratDeal:
      title: BaccaratDeal
      description: Only staff get `dealer`. It is null where the server dealt.
      type: object
      properties:
        id:
          type: string
          format: uuid
        table:
          type: string
          format: uuid
        game:
          enum:
          - baccarat
        currency:
          type: string
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        number:
          type: integer
          format: int64
        status:
          $ref: '#/components/schemas/DealStatus'
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        players:
          type: array
          items:
            type: string
            format: uuid
        started_at:
          type: string
        ended_at:
          anyOf:
          - type: string
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/BaccaratDealResult'
          - type: 'null'
        cards:
          anyOf:
          - $ref: '#/components/schemas/BaccaratDealCards'
          - type: 'null'
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/Wager'
        proof:
          anyOf:
          - $ref: '#/components/schemas/Proof'
          - type: 'null'
        dealer:
          anyOf:
          - $ref: '#/components/schemas/Dealer'
          - type: 'null'
      required:
      - id
      - table
      - game
      - currency
      - match_id
      - number
      - status
      - rules
      - players
      - started_at
      - ended_at
      - result
      - cards
      - wagers
      - proof
    BaccaratDealCards:
      title: BaccaratDealCards
      type: object
      properties:
        player:
          type: array
          items:
            type: string
        banker:
          type: array
          items:
            type: string
        shoe_order:
          type: array
          items:
            type: string
      required:
      - player
      - banker
      - shoe_order
    BaccaratDealCorrectedEvent:
      title: BaccaratDealCorrectedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - deal_corrected
        at:
          type: string
        data:
          $ref: '#/components/schemas/DealCorrected'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratDealResult:
      title: BaccaratDealResult
      description: |-
        A void deal has only its `shoe` and `void_reason`.

        In an automatic shoe, the deal's cards lie from `shoe_position` (from 0) of the shuffled order.
      type: object
      properties:
        shoe:
          type: integer
          format: int64
        number_in_shoe:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        shoe_position:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        winner:
          anyOf:
          - $ref: '#/components/schemas/Winner'
          - type: 'null'
          default: null
        player_total:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        banker_total:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        natural:
          type: boolean
          default: false
        player_pair:
          type: boolean
          default: false
        banker_pair:
          type: boolean
          default: false
        corrections:
          type: integer
          default: 0
          format: int64
        void_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - shoe
    BaccaratDealSettledEvent:
      title: BaccaratDealSettledEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - deal_settled
        at:
          type: string
        data:
          $ref: '#/components/schemas/DealSettled'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratDealVoidedEvent:
      title: BaccaratDealVoidedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - deal_voided
        at:
          type: string
        data:
          $ref: '#/components/schemas/DealVoided'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratGlance:
      title: BaccaratGlance
      description: What a lobby draws. `big_road` has only its last columns.
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/BaccaratPhase'
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        is_resting:
          type: boolean
        deals:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        big_road:
          type: array
          items:
            $ref: '#/components/schemas/RoadCell'
      required:
      - phase
      - rules
      - is_resting
      - deals
      - big_road
    BaccaratHand:
      title: BaccaratHand
      type: object
      properties:
        cards:
          type: array
          items:
            type: string
        total:
          type: integer
          format: int64
        pair:
          type: boolean
        natural:
          type: boolean
      required:
      - cards
      - total
      - pair
      - natural
    BaccaratIntervalEndedEvent:
      title: BaccaratIntervalEndedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - interval_ended
        at:
          type: string
        data:
          $ref: '#/components/schemas/IntervalEnded'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratLobbyTable:
      title: BaccaratLobbyTable
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        game:
          enum:
          - baccarat
        currency:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        stake:
          type: integer
          format: int64
        free_seats:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        state:
          $ref: '#/components/schemas/BaccaratGlance'
      required:
      - id
      - name
      - game
      - currency
      - status
      - stake
      - free_seats
      - state
    BaccaratPhase:
      title: BaccaratPhase
      enum:
      - betting
      - dealing
      - idle
      - interval
    BaccaratRules:
      title: BaccaratRules
      description: The settings of a Baccarat table. A change takes effect from the
        next shoe.
      type: object
      properties:
        dealing:
          title: Dealing
          description: The system deals, or a dealer enters the cards of a physical
            shoe. The default is `"automatic"`.
          $ref: '#/components/schemas/Dealing'
        decks:
          title: Decks
          description: Decks of 52 cards in a shoe. The default is `8`.
          type: integer
          minimum: 1
          maximum: 8
          format: int64
        tableau:
          title: Tableau
          description: When Banker draws after Player has. Inverted favours bets on
            Player. The default is `"standard"`.
          $ref: '#/components/schemas/Tableau'
        commission_bp:
          title: Commission (basis points)
          description: Taken from a win on Banker, except in the no-commission game.
            500 is 5%. The default is `500`.
          type: integer
          minimum: 0
          maximum: 10000
          format: int64
        tie_pays:
          title: Tie pays
          description: A winning tie wager pays this many to 1. The default is `8`.
          type: integer
          minimum: 1
          maximum: 100
          format: int64
        pair_pays:
          title: Pair pays
          description: Player pair and Banker pair pay this many to 1. The default
            is `11`.
          type: integer
          minimum: 1
          maximum: 100
          format: int64
        stake_step:
          title: Stake step
          description: Every stake is a multiple of this. The default is `100`.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        min_stake:
          title: Minimum stake
          description: The least for one player on one spot in a deal. The default
            is `100`.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        max_stake:
          title: Maximum stake
          description: The most for one player on Player, or on Banker, in a deal.
            The default is `1000000`.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        max_side_stake:
          title: Maximum side stake
          description: The most for one player on any other spot in a deal. The default
            is `100000`.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        betting_seconds:
          title: Betting time (seconds)
          description: How long a deal takes wagers. The default is `15`.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        pause_seconds:
          title: Pause between deals (seconds)
          description: From settlement to the next betting window, when dealing is
            automatic. The default is `5`.
          type: integer
          minimum: 0
          maximum: 86400
          format: int64
        allow_negative_edge:
          title: Allow a negative house edge
          description: Accept settings under which a spot favours the bettor. The
            default is `false`.
          type: boolean
        rest_after_deals:
          title: Rest after empty deals
          description: After this many automatic deals in a row with no wager, the
            clock waits for the next wager. Leave it empty to deal for ever.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000
            format: int64
          - type: 'null'
        banker_six_pays_half:
          title: No-commission Banker
          description: Banker's win on a total of 6 pays 1 to 2, in place of any commission.
            The default is `false`.
          type: boolean
        side_bets:
          title: Side bets
          description: The spots offered beside Player, Banker, the tie and the two
            pairs. The default is `[]`.
          type: array
          items:
            $ref: '#/components/schemas/SideBet'
          maxItems: 4
        side_bets_until_deal:
          title: Side bets until deal
          description: Side bets and pairs stop after this many deals of a shoe, since
            counting cards pays at its end. Eight decks last about 80. Leave it empty
            to never stop them.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
            format: int64
          - type: 'null'
        max_exposure:
          title: Maximum exposure
          description: The most that one deal may pay in wins, to all players together,
            whatever its result. Leave it empty for no cap.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000000000
            format: int64
          - type: 'null'
        currencies:
          title: Other currencies
          description: Each has its own stakes, limits and cap, and nothing is converted.
            A maximum that is left empty stands to the maximum stake as the table's
            own does.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/CurrencyLimits'
          maxProperties: 50
      required: []
      additionalProperties: false
    BaccaratShoeEndedEvent:
      title: BaccaratShoeEndedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - shoe_ended
        at:
          type: string
        data:
          $ref: '#/components/schemas/ShoeEnded'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratShoeStartedEvent:
      title: BaccaratShoeStartedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - shoe_started
        at:
          type: string
        data:
          $ref: '#/components/schemas/ShoeStarted'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratTable:
      title: BaccaratTable
      description: |-
        `rules` and `house_edge` are of the next shoe or match; `state` has those in force.

        `hands` is only in a past moment of a deal whose cards the caller may see today.
        Only staff get `operators`, which are those that the table is kept to.
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        game:
          enum:
          - baccarat
        currency:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        house_edge:
          type: object
          additionalProperties:
            type: number
        stake:
          type: integer
          format: int64
        free_seats:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        version:
          type: integer
          format: int64
        server_time:
          type: string
        deadline:
          anyOf:
          - type: string
          - type: 'null'
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        last_deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        last_match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        next_commitment:
          type: string
        next_commitments:
          type: array
          items:
            type: string
        state:
          $ref: '#/components/schemas/BaccaratView'
        legal_actions:
          type: array
          items:
            type: string
        tier_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        hands:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
        operators:
          type: array
          items:
            type: string
      required:
      - id
      - name
      - game
      - currency
      - status
      - rules
      - house_edge
      - stake
      - free_seats
      - version
      - server_time
      - deadline
      - deal_id
      - match_id
      - last_deal_id
      - last_match_id
      - next_commitment
      - next_commitments
      - state
      - legal_actions
    BaccaratView:
      title: BaccaratView
      description: |-
        `rules` are those in force. `wagers` are the caller's and `totals` are everyone's.

        `void_reason` is set if the last deal to end was void. `last_result` is then an earlier deal's.
        `totals` are in the table's own currency, and `currencies` has each other that it takes.
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/BaccaratPhase'
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        shoe:
          anyOf:
          - $ref: '#/components/schemas/ShoeView'
          - type: 'null'
        deal_number:
          type: integer
          format: int64
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/OwnWager'
        totals:
          type: object
          propertyNames:
            $ref: '#/components/schemas/Spot'
          additionalProperties:
            type: integer
            format: int64
        last_result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        last_result_deal_id:
          anyOf:
          - type: string
          - type: 'null'
        scoreboards:
          $ref: '#/components/schemas/Scoreboards'
        void_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        currencies:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/CurrencyView'
          default: {}
      required:
      - phase
      - rules
      - shoe
      - deal_number
      - wagers
      - totals
      - last_result
      - last_result_deal_id
      - scoreboards
    BaccaratWagerCancelledEvent:
      title: BaccaratWagerCancelledEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - wager_cancelled
        at:
          type: string
        data:
          $ref: '#/components/schemas/WagerCancelled'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BaccaratWagersPlacedEvent:
      title: BaccaratWagersPlacedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - wagers_placed
        at:
          type: string
        data:
          $ref: '#/components/schemas/WagersPlaced'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    BackgroundJob:
      title: BackgroundJob
      description: '`status` is queued, running, done or failed. `done` and `total`
        count rows.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        kind:
          type: string
        title:
          type: string
        status:
          type: string
        done:
          type: integer
          format: int64
        total:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        problem:
          type: string
        file_name:
          type: string
        size_bytes:
          type: integer
          format: int64
        requested_at:
          type: string
        finished_at:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - kind
      - title
      - status
      - done
      - total
      - problem
      - file_name
      - size_bytes
      - requested_at
      - finished_at
      - expires_at
    Balances:
      title: Balances
      type: object
      properties:
        account:
          type: string
        currency:
          type: string
        opening:
          type: integer
          format: int64
        closing:
          type: integer
          format: int64
      required:
      - account
      - currency
      - opening
      - closing
    Bead:
      title: Bead
      description: One deal. `total` is the winning one.
      type: object
      properties:
        column:
          type: integer
          format: int64
        row:
          type: integer
          format: int64
        winner:
          $ref: '#/components/schemas/Winner'
        total:
          type: integer
          format: int64
        natural:
          type: boolean
        player_pair:
          type: boolean
        banker_pair:
          type: boolean
      required:
      - column
      - row
      - winner
      - total
      - natural
      - player_pair
      - banker_pair
    BeadPlate:
      title: BeadPlate
      type: object
      properties:
        sequence:
          type: array
          items:
            $ref: '#/components/schemas/Winner'
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Bead'
      required:
      - sequence
      - cells
    Bet:
      title: Bet
      description: |-
        A wager in the log. Other players see it without its id and its player.

        It has a `currency` only if that is not the table's own, and so have its payout and any debt.
      type: object
      properties:
        wager_id:
          anyOf:
          - type: string
          - type: 'null'
        player:
          anyOf:
          - type: string
          - type: 'null'
        spot:
          $ref: '#/components/schemas/Spot'
        amount:
          type: integer
          format: int64
        currency:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - wager_id
      - player
      - spot
      - amount
    BettingClosed:
      title: BettingClosed
      type: object
      properties:
        type:
          enum:
          - betting_closed
        deal_id:
          type: string
      required:
      - type
      - deal_id
    BettingOpened:
      title: BettingOpened
      description: A deal begins. It is judged for ever by these `rules`.
      type: object
      properties:
        type:
          enum:
          - betting_opened
        deal_id:
          type: string
        number:
          type: integer
          format: int64
        shoe:
          type: integer
          format: int64
        rules:
          $ref: '#/components/schemas/BaccaratRules'
      required:
      - type
      - deal_id
      - number
      - shoe
      - rules
    BigRoad:
      title: BigRoad
      description: '`sequence` leaves out ties. Until a hand wins, they have one cell,
        whose winner is tie.'
      type: object
      properties:
        sequence:
          type: array
          items:
            $ref: '#/components/schemas/Winner'
        cells:
          type: array
          items:
            $ref: '#/components/schemas/BigRoadCell'
      required:
      - sequence
      - cells
    BigRoadCell:
      title: BigRoadCell
      type: object
      properties:
        column:
          type: integer
          format: int64
        row:
          type: integer
          format: int64
        winner:
          $ref: '#/components/schemas/Winner'
        total:
          type: integer
          format: int64
        natural:
          type: boolean
        player_pair:
          type: boolean
        banker_pair:
          type: boolean
        ties:
          type: integer
          format: int64
      required:
      - column
      - row
      - winner
      - total
      - natural
      - player_pair
      - banker_pair
      - ties
    BrandingChanges:
      title: BrandingChanges
      description: What is left out stays as it is, and what is null or empty goes
        back to the site.
      type: object
      properties:
        name:
          anyOf:
          - type: string
          - type: 'null'
        logo:
          anyOf:
          - type: string
          - type: 'null'
        colours:
          anyOf:
          - $ref: '#/components/schemas/ColourChoices'
          - type: 'null'
        help_links:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/LinkChoice'
          - type: 'null'
        frame_origins:
          anyOf:
          - type: array
            items:
              examples:
              - https://example.com
              type: string
              maxLength: 255
            maxItems: 50
          - type: 'null'
      required: []
      additionalProperties: false
    BreakExplanation:
      title: BreakExplanation
      description: Of the statement's `breaks` that are named, or of all that are
        open.
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
        breaks:
          type: array
          items:
            type: string
            format: uuid
        all_open:
          type: boolean
          description: The default is `false`.
      required:
      - reason
      additionalProperties: false
    Burn:
      title: Burn
      description: The first card is shown, and that many more go unseen.
      type: object
      properties:
        shown:
          type: string
        unseen:
          type: integer
          format: int64
      required:
      - shown
      - unseen
    CallOffCause:
      title: CallOffCause
      enum:
      - left
      - nobody_moved
      - released
      - table_closed
      - voided
      - waited_too_long
    CancelWagerRequest:
      title: CancelWagerRequest
      type: object
      properties:
        wager_id:
          type: string
          maxLength: 64
          minLength: 1
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required:
      - wager_id
      additionalProperties: false
    CancelWagersRequest:
      title: CancelWagersRequest
      type: object
      properties:
        deal_id:
          type: string
          maxLength: 64
          minLength: 1
        wager_ids:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 64
              minLength: 1
            maxItems: 100
            minItems: 1
          - type: 'null'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required:
      - deal_id
      additionalProperties: false
    CardDiscarded:
      title: CardDiscarded
      type: object
      properties:
        type:
          enum:
          - card_discarded
        match_id:
          type: string
        deal_id:
          type: string
        player:
          type: string
        card:
          type: string
      required:
      - type
      - match_id
      - deal_id
      - player
      - card
    CardDrawn:
      title: CardDrawn
      type: object
      properties:
        type:
          enum:
          - card_drawn
        match_id:
          type: string
        deal_id:
          type: string
        player:
          type: string
        source:
          $ref: '#/components/schemas/DrawSource'
        card:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - type
      - match_id
      - deal_id
      - player
      - source
      - card
    Case:
      title: Case
      description: |-
        Never pass one on to a player. `remedy` is the request that upholding it made.

        A suspicion `holds_withdrawals` while it is open, and once reported until it is released.
        A complaint `needs_new_answer` if its remedy was rejected or withdrawn: close it again.
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/CaseStatus'
        text:
          type: string
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        opened_at:
          type: string
        due_at:
          type: string
        closed_at:
          anyOf:
          - type: string
          - type: 'null'
        outcome:
          anyOf:
          - $ref: '#/components/schemas/CaseOutcome'
          - type: 'null'
        answer:
          anyOf:
          - type: string
          - type: 'null'
        remedy:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        kind:
          $ref: '#/components/schemas/CaseKind'
        player:
          type: string
          format: uuid
        rival:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        owner:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        signs:
          type: array
          items:
            type: string
        deals:
          type: array
          items:
            type: string
            format: uuid
        transactions:
          type: array
          items:
            type: string
            format: uuid
        reason:
          anyOf:
          - type: string
          - type: 'null'
        holds_withdrawals:
          type: boolean
        needs_new_answer:
          type: boolean
      required:
      - id
      - status
      - text
      - deal_id
      - opened_at
      - due_at
      - closed_at
      - outcome
      - answer
      - remedy
      - kind
      - player
      - rival
      - owner
      - signs
      - deals
      - transactions
      - reason
      - holds_withdrawals
      - needs_new_answer
    CaseAssignment:
      title: CaseAssignment
      description: '`owner` is an id from `cases/owners`. Without `due`, a gaming
        day, the due date stays.'
      type: object
      properties:
        owner:
          type: string
          format: uuid
        due:
          anyOf:
          - type: string
            format: date
          - type: 'null'
      required:
      - owner
      additionalProperties: false
    CaseClosing:
      title: CaseClosing
      description: |-
        A complaint is `upheld` or `declined`, and needs an `answer`, which its player reads.

        Upholding may ask for a `credit`, or for the deal's `cards` to be corrected. Either then waits
        for a second person, and so does the answer. Any other case is `cleared` or `reported`.
      type: object
      properties:
        outcome:
          $ref: '#/components/schemas/CaseOutcome'
        reason:
          type: string
          maxLength: 4000
        answer:
          type: string
          maxLength: 4000
        credit:
          anyOf:
          - $ref: '#/components/schemas/CaseCredit'
          - type: 'null'
        cards:
          type: array
          items:
            examples:
            - AS
            type: string
            maxLength: 16
          maxItems: 6
          description: The default is `[]`.
      required:
      - outcome
      - reason
      additionalProperties: false
    CaseCredit:
      title: CaseCredit
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        currency:
          type: string
      required:
      - amount
      - currency
      additionalProperties: false
    CaseKind:
      title: CaseKind
      enum:
      - collusion
      - complaint
      - laundering
    CaseLink:
      title: CaseLink
      description: '`record` is the id of a deal, or of a payment or transaction of
        the case''s players.'
      type: object
      properties:
        record:
          type: string
          format: uuid
      required:
      - record
      additionalProperties: false
    CaseNote:
      title: CaseNote
      type: object
      properties:
        at:
          type: string
        author:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        text:
          type: string
      required:
      - at
      - author
      - text
    CaseOutcome:
      title: CaseOutcome
      enum:
      - cleared
      - declined
      - reported
      - upheld
    CaseOwner:
      title: CaseOwner
      type: object
      properties:
        id:
          type: string
          format: uuid
        username:
          type: string
      required:
      - id
      - username
    CaseRelease:
      title: CaseRelease
      type: object
      properties:
        reason:
          type: string
          maxLength: 4000
      required:
      - reason
      additionalProperties: false
    CaseStatus:
      title: CaseStatus
      enum:
      - closed
      - open
    CaseWithNotes:
      title: CaseWithNotes
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/CaseStatus'
        text:
          type: string
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        opened_at:
          type: string
        due_at:
          type: string
        closed_at:
          anyOf:
          - type: string
          - type: 'null'
        outcome:
          anyOf:
          - $ref: '#/components/schemas/CaseOutcome'
          - type: 'null'
        answer:
          anyOf:
          - type: string
          - type: 'null'
        remedy:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        kind:
          $ref: '#/components/schemas/CaseKind'
        player:
          type: string
          format: uuid
        rival:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        owner:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        signs:
          type: array
          items:
            type: string
        deals:
          type: array
          items:
            type: string
            format: uuid
        transactions:
          type: array
          items:
            type: string
            format: uuid
        reason:
          anyOf:
          - type: string
          - type: 'null'
        holds_withdrawals:
          type: boolean
        needs_new_answer:
          type: boolean
        notes:
          type: array
          items:
            $ref: '#/components/schemas/CaseNote'
      required:
      - id
      - status
      - text
      - deal_id
      - opened_at
      - due_at
      - closed_at
      - outcome
      - answer
      - remedy
      - kind
      - player
      - rival
      - owner
      - signs
      - deals
      - transactions
      - reason
      - holds_withdrawals
      - needs_new_answer
      - notes
    CashMovement:
      title: CashMovement
      description: Without a `provider`, a deposit or withdrawal is cash over the
        desk. A repayment has none.
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        currency:
          examples:
          - INR
          type: string
        reference:
          type: string
          maxLength: 200
        provider:
          examples:
          - razorpay
          type: string
          maxLength: 40
        provider_reference:
          type: string
          maxLength: 200
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required:
      - amount
      - currency
      additionalProperties: false
    CauseType:
      title: CauseType
      enum:
      - event
      - person
      - system
    ChangeBaccaratRulesRequest:
      title: ChangeBaccaratRulesRequest
      type: object
      properties:
        dealing:
          title: Dealing
          description: The system deals, or a dealer enters the cards of a physical
            shoe.
          $ref: '#/components/schemas/Dealing'
        decks:
          title: Decks
          description: Decks of 52 cards in a shoe.
          type: integer
          minimum: 1
          maximum: 8
          format: int64
        tableau:
          title: Tableau
          description: When Banker draws after Player has. Inverted favours bets on
            Player.
          $ref: '#/components/schemas/Tableau'
        commission_bp:
          title: Commission (basis points)
          description: Taken from a win on Banker, except in the no-commission game.
            500 is 5%.
          type: integer
          minimum: 0
          maximum: 10000
          format: int64
        tie_pays:
          title: Tie pays
          description: A winning tie wager pays this many to 1.
          type: integer
          minimum: 1
          maximum: 100
          format: int64
        pair_pays:
          title: Pair pays
          description: Player pair and Banker pair pay this many to 1.
          type: integer
          minimum: 1
          maximum: 100
          format: int64
        stake_step:
          title: Stake step
          description: Every stake is a multiple of this.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        min_stake:
          title: Minimum stake
          description: The least for one player on one spot in a deal.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        max_stake:
          title: Maximum stake
          description: The most for one player on Player, or on Banker, in a deal.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        max_side_stake:
          title: Maximum side stake
          description: The most for one player on any other spot in a deal.
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        betting_seconds:
          title: Betting time (seconds)
          description: How long a deal takes wagers.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        pause_seconds:
          title: Pause between deals (seconds)
          description: From settlement to the next betting window, when dealing is
            automatic.
          type: integer
          minimum: 0
          maximum: 86400
          format: int64
        allow_negative_edge:
          title: Allow a negative house edge
          description: Accept settings under which a spot favours the bettor.
          type: boolean
        rest_after_deals:
          title: Rest after empty deals
          description: After this many automatic deals in a row with no wager, the
            clock waits for the next wager. Leave it empty to deal for ever.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000
            format: int64
          - type: 'null'
        banker_six_pays_half:
          title: No-commission Banker
          description: Banker's win on a total of 6 pays 1 to 2, in place of any commission.
          type: boolean
        side_bets:
          title: Side bets
          description: The spots offered beside Player, Banker, the tie and the two
            pairs.
          type: array
          items:
            $ref: '#/components/schemas/SideBet'
          maxItems: 4
        side_bets_until_deal:
          title: Side bets until deal
          description: Side bets and pairs stop after this many deals of a shoe, since
            counting cards pays at its end. Eight decks last about 80. Leave it empty
            to never stop them.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
            format: int64
          - type: 'null'
        max_exposure:
          title: Maximum exposure
          description: The most that one deal may pay in wins, to all players together,
            whatever its result. Leave it empty for no cap.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000000000
            format: int64
          - type: 'null'
        currencies:
          title: Other currencies
          description: Each has its own stakes, limits and cap, and nothing is converted.
            A maximum that is left empty stands to the maximum stake as the table's
            own does.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/CurrencyLimits'
          maxProperties: 50
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    ChangeRummyRulesRequest:
      title: ChangeRummyRulesRequest
      type: object
      properties:
        seats:
          title: Seats
          description: A match starts when every seat is taken.
          type: integer
          minimum: 2
          maximum: 6
          format: int64
        deals:
          title: Deals
          description: Deals in a match. Each player starts with 80 chips per deal.
          type: integer
          minimum: 1
          maximum: 6
          format: int64
        entry_fee:
          title: Entry fee
          description: Held from each player on joining. 0 makes a free table.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
        rake_bp:
          title: Rake (basis points)
          description: The house's share of the fees, rounded down. 1000 is 10%.
          type: integer
          minimum: 0
          maximum: 10000
          format: int64
        wait_seconds:
          title: Wait for players (seconds)
          description: A match that is not full this long after its first join is
            refunded.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        turn_seconds:
          title: Turn (seconds)
          description: The time to draw and then discard or declare.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        pause_seconds:
          title: Pause between deals (seconds)
          description: The time from the end of one deal to the start of the next.
          type: integer
          minimum: 0
          maximum: 86400
          format: int64
        tiebreak_seconds:
          title: Pause before a tiebreaker (seconds)
          description: The time from a tie for the most chips to the deal that breaks
            it.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        max_turns:
          title: Most turns in a deal
          description: After this many turns, the hand with the fewest points wins
            the deal.
          type: integer
          minimum: 1
          maximum: 10000
          format: int64
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    Chargeback:
      title: Chargeback
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        reason:
          type: string
          maxLength: 500
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required:
      - amount
      - reason
      additionalProperties: false
    ChargebackReversal:
      title: ChargebackReversal
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    Check:
      title: Check
      enum:
      - balances
      - bundle
      - chain
      - in_play
      - log
      - people
      - postings
      - projections
      - receipt
      - rules
      - seals
      - software
      - staff_log
    ChipDumpingReport:
      title: ChipDumpingReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ChipDumpingRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/ChipDumpingTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    ChipDumpingRow:
      title: ChipDumpingRow
      type: object
      properties:
        player_id:
          title: Player id
          type: string
          format: uuid
        player:
          title: Loser
          type: string
        rival_id:
          title: Rival id
          type: string
          format: uuid
        rival:
          title: Winner
          type: string
        signs:
          title: Signs
          type: string
        deals:
          title: Deals together
          type: integer
          format: int64
        lost:
          title: Lost
          type: integer
          format: int64
        won:
          title: Won
          type: integer
          format: int64
        wrong_declarations:
          title: Wrong declarations
          type: integer
          format: int64
        walk_aways:
          title: Walk-aways
          type: integer
          format: int64
        chips:
          title: Chips given
          type: integer
          format: int64
        chance:
          title: Chance
          type: number
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - player_id
      - player
      - rival_id
      - rival
      - signs
      - deals
      - lost
      - won
      - wrong_declarations
      - walk_aways
      - chips
      - chance
      - links
    ChipDumpingTotal:
      title: ChipDumpingTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        chance:
          title: Chance
          type: number
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - chance
      - links
    Choices:
      title: Choices
      description: |-
        How to read a file. An empty one is left to it. `columns` has what each heading
        is read as, or "ignore".
      type: object
      properties:
        dates:
          type: string
        decimal:
          type: string
        encoding:
          type: string
        separator:
          type: string
        sheet:
          type: string
        ignore_rows:
          type: string
        read_rows:
          type: string
        columns:
          type: object
          additionalProperties:
            type: string
      required: []
      additionalProperties: false
    ClockRestarted:
      title: ClockRestarted
      description: Players could not reach the table while its clock ran, so they
        get the time again.
      type: object
      properties:
        type:
          enum:
          - clock_restarted
      required:
      - type
    ClockRestartedEvent:
      title: ClockRestartedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - clock_restarted
        at:
          type: string
        data:
          $ref: '#/components/schemas/ClockRestarted'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    CloseBettingRequest:
      title: CloseBettingRequest
      type: object
      properties:
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    CloseRequest:
      title: CloseRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        running:
          anyOf:
          - enum:
            - play_on
            - void
          - type: 'null'
        target:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    Colour:
      title: Colour
      enum:
      - blue
      - red
    ColourChoices:
      title: ColourChoices
      description: 'Each is #rrggbb. One that is left out becomes what the site''s
        is now.'
      type: object
      properties:
        background:
          anyOf:
          - type: string
          - type: 'null'
        panel:
          anyOf:
          - type: string
          - type: 'null'
        text:
          anyOf:
          - type: string
          - type: 'null'
        accent:
          anyOf:
          - type: string
          - type: 'null'
        baccarat_cloth:
          anyOf:
          - type: string
          - type: 'null'
        rummy_cloth:
          anyOf:
          - type: string
          - type: 'null'
      required: []
      additionalProperties: false
    Colours:
      title: Colours
      description: 'Each is #rrggbb. The client is light on dark, and every word must
        stay readable.'
      type: object
      properties:
        background:
          type: string
          default: '#0d1412'
        panel:
          type: string
          default: '#17211e'
        text:
          type: string
          default: '#f3efe4'
        accent:
          type: string
          default: '#ecc872'
        baccarat_cloth:
          type: string
          default: '#14734d'
        rummy_cloth:
          type: string
          default: '#12697a'
      required: []
      additionalProperties: false
    Combinations:
      title: Combinations
      description: Ordered six-card draws, by who wins the deal that they start.
      type: object
      properties:
        banker:
          type: integer
          format: int64
        player:
          type: integer
          format: int64
        tie:
          type: integer
          format: int64
      required:
      - banker
      - player
      - tie
    Complaint:
      title: Complaint
      description: |-
        `outcome` and `answer` are null while it is open, as it is until a remedy is approved.

        The id of a `remedy` that credits the wallet is the `reference` of its line in the statement.
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/CaseStatus'
        text:
          type: string
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        opened_at:
          type: string
        due_at:
          type: string
        closed_at:
          anyOf:
          - type: string
          - type: 'null'
        outcome:
          anyOf:
          - $ref: '#/components/schemas/CaseOutcome'
          - type: 'null'
        answer:
          anyOf:
          - type: string
          - type: 'null'
        remedy:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
      required:
      - id
      - status
      - text
      - deal_id
      - opened_at
      - due_at
      - closed_at
      - outcome
      - answer
      - remedy
    ConsistencyProof:
      title: ConsistencyProof
      description: In the order of RFC 9162. There are none from 0, or between equal
        sizes.
      type: object
      properties:
        hashes:
          type: array
          items:
            type: string
            contentEncoding: base64
      required:
      - hashes
    Credentials:
      title: Credentials
      description: '`otp` is for staff: the code from their authenticator app.'
      type: object
      properties:
        username:
          type: string
          maxLength: 150
          minLength: 1
        password:
          type: string
          maxLength: 256
          minLength: 1
        otp:
          type: string
          maxLength: 16
      required:
      - username
      - password
      additionalProperties: false
    CurrencyLimits:
      title: CurrencyLimits
      description: |-
        A table's limits in a currency beside its own, in that currency's minor units.

        A limit that is left out stands to `max_stake` as the table's own does to the table's.
      type: object
      properties:
        min_stake:
          title: Minimum stake
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        max_stake:
          title: Maximum stake
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        stake_step:
          title: Stake step
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
          description: The default is `100`.
        max_side_stake:
          title: Maximum side stake
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000000000
            format: int64
          - type: 'null'
        max_exposure:
          title: Maximum exposure
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000000000
            format: int64
          - type: 'null'
      required:
      - min_stake
      - max_stake
      additionalProperties: false
    CurrencyView:
      title: CurrencyView
      description: The limits in force in one currency, and everyone's stakes in it.
      type: object
      properties:
        stake_step:
          type: integer
          format: int64
        min_stake:
          type: integer
          format: int64
        max_stake:
          type: integer
          format: int64
        max_side_stake:
          type: integer
          format: int64
        max_exposure:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        totals:
          type: object
          propertyNames:
            $ref: '#/components/schemas/Spot'
          additionalProperties:
            type: integer
            format: int64
      required:
      - stake_step
      - min_stake
      - max_stake
      - max_side_stake
      - max_exposure
      - totals
    DealAbandoned:
      title: DealAbandoned
      description: The match is being voided in the middle of this deal.
      type: object
      properties:
        type:
          enum:
          - deal_abandoned
        match_id:
          type: string
        deal_id:
          type: string
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ShownHand'
      required:
      - type
      - match_id
      - deal_id
      - hands
    DealCorrected:
      title: DealCorrected
      description: Takes back `previous_payouts` and pays `payouts`. `correction`
        counts the deal's, from 1.
      type: object
      properties:
        type:
          enum:
          - deal_corrected
        deal_id:
          type: string
        correction:
          type: integer
          format: int64
        reason:
          type: string
        requested_by:
          anyOf:
          - type: string
          - type: 'null'
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        previous_result:
          $ref: '#/components/schemas/Result'
        previous_payouts:
          type: array
          items:
            $ref: '#/components/schemas/Payout'
        result:
          $ref: '#/components/schemas/Result'
        payouts:
          type: array
          items:
            $ref: '#/components/schemas/Payout'
        shortfalls:
          type: array
          items:
            $ref: '#/components/schemas/Shortfall'
        repayments:
          type: array
          items:
            $ref: '#/components/schemas/Repayment'
          default: []
      required:
      - type
      - deal_id
      - correction
      - reason
      - requested_by
      - rules
      - previous_result
      - previous_payouts
      - result
      - payouts
      - shortfalls
    DealEnding:
      title: DealEnding
      enum:
      - declared
      - last_player
      - max_turns
    DealPreview:
      title: DealPreview
      type: object
      properties:
        player:
          $ref: '#/components/schemas/BaccaratHand'
        banker:
          $ref: '#/components/schemas/BaccaratHand'
        draws_next:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
        complete:
          type: boolean
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
      required:
      - player
      - banker
      - draws_next
      - complete
      - result
    DealReceipt:
      title: DealReceipt
      description: |-
        The items are in the log's order, and their proofs share one checkpoint.

        If the player held cards, `moves` are all the events between the dealing and the deal's end.
      type: object
      properties:
        format:
          type: string
        deal:
          type: string
        player:
          type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/ReceiptItem'
        log:
          $ref: '#/components/schemas/LogKeys'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReceiptMove'
          default: []
      required:
      - format
      - deal
      - player
      - items
      - log
    DealScored:
      title: DealScored
      description: Each loser's points go to the winner as chips, unless this is the
        tiebreaker.
      type: object
      properties:
        type:
          enum:
          - deal_scored
        match_id:
          type: string
        deal_id:
          type: string
        tiebreaker:
          type: boolean
        winner:
          type: string
        ending:
          $ref: '#/components/schemas/DealEnding'
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ShownHand'
      required:
      - type
      - match_id
      - deal_id
      - tiebreaker
      - winner
      - ending
      - scores
      - hands
    DealSettled:
      title: DealSettled
      type: object
      properties:
        type:
          enum:
          - deal_settled
        deal_id:
          type: string
        result:
          $ref: '#/components/schemas/Result'
        payouts:
          type: array
          items:
            $ref: '#/components/schemas/Payout'
      required:
      - type
      - deal_id
      - result
      - payouts
    DealStatus:
      title: DealStatus
      enum:
      - finished
      - running
      - void
    DealVerdict:
      title: DealVerdict
      enum:
      - faulty
      - sound
      - unproved
    DealVoided:
      title: DealVoided
      type: object
      properties:
        type:
          enum:
          - deal_voided
        deal_id:
          type: string
        reason:
          type: string
        refunds:
          type: array
          items:
            $ref: '#/components/schemas/Bet'
      required:
      - type
      - deal_id
      - reason
      - refunds
    Dealer:
      title: Dealer
      type: object
      properties:
        id:
          type: string
          format: uuid
        username:
          type: string
      required:
      - id
      - username
    DealersReport:
      title: DealersReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DealersRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/DealersTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    DealersRow:
      title: DealersRow
      type: object
      properties:
        dealer_id:
          title: Dealer id
          type: string
          format: uuid
        dealer:
          title: Dealer
          type: string
        deals:
          title: Deals
          type: integer
          format: int64
        deals_an_hour:
          title: Deals an hour
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        seconds_a_deal:
          title: Seconds a deal
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        voids:
          title: Voids
          type: integer
          format: int64
        corrected:
          title: Corrected deals
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - dealer_id
      - dealer
      - deals
      - deals_an_hour
      - seconds_a_deal
      - voids
      - corrected
      - links
    DealersTotal:
      title: DealersTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - links
    Dealing:
      title: Dealing
      enum:
      - automatic
      - dealer
    DealsReport:
      title: DealsReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DealsRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/DealsTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    DealsRow:
      title: DealsRow
      type: object
      properties:
        deal_id:
          title: Deal
          type: string
          format: uuid
        started_at:
          title: Started
          type: string
        ended_at:
          title: Ended
          anyOf:
          - type: string
          - type: 'null'
        table_id:
          title: Table id
          type: string
          format: uuid
        table:
          title: Table
          type: string
        game:
          title: Game
          type: string
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        number:
          title: Number
          type: integer
          format: int64
        status:
          title: Status
          type: string
        dealer_id:
          title: Dealer id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        dealer:
          title: Dealer
          anyOf:
          - type: string
          - type: 'null'
        shoe:
          title: Shoe
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        player_cards:
          title: Player cards
          anyOf:
          - type: string
          - type: 'null'
        banker_cards:
          title: Banker cards
          anyOf:
          - type: string
          - type: 'null'
        player_total:
          title: Player total
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        banker_total:
          title: Banker total
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        player_pair:
          title: Player pair
          anyOf:
          - type: string
          - type: 'null'
        banker_pair:
          title: Banker pair
          anyOf:
          - type: string
          - type: 'null'
        winning_hand:
          title: Winning hand
          anyOf:
          - type: string
          - type: 'null'
        corrections:
          title: Corrections
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        void_reason:
          title: Void reason
          anyOf:
          - type: string
          - type: 'null'
        winner_id:
          title: Winner id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        ending:
          title: Ending
          anyOf:
          - type: string
          - type: 'null'
        wild_rank:
          title: Wild rank
          anyOf:
          - type: string
          - type: 'null'
        commitment:
          title: Commitment
          anyOf:
          - type: string
          - type: 'null'
        log_place:
          title: Log place
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - deal_id
      - started_at
      - ended_at
      - table_id
      - table
      - game
      - match_id
      - number
      - status
      - dealer_id
      - dealer
      - shoe
      - player_cards
      - banker_cards
      - player_total
      - banker_total
      - player_pair
      - banker_pair
      - winning_hand
      - corrections
      - void_reason
      - winner_id
      - ending
      - wild_rank
      - commitment
      - log_place
      - links
    DealsTotal:
      title: DealsTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - links
    DealtHand:
      title: DealtHand
      type: object
      properties:
        player:
          type: string
        cards:
          type: array
          items:
            type: string
      required:
      - player
      - cards
    Decision:
      title: Decision
      description: A rejection needs a `comment`.
      type: object
      properties:
        comment:
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    DeckReshuffled:
      title: DeckReshuffled
      description: '`cards` are as they lay in the open deck, bottom first, and not
        in their new order.'
      type: object
      properties:
        type:
          enum:
          - deck_reshuffled
        match_id:
          type: string
        deal_id:
          type: string
        number:
          type: integer
          format: int64
        cards:
          type: array
          items:
            type: string
      required:
      - type
      - match_id
      - deal_id
      - number
      - cards
    DeclareRequest:
      title: DeclareRequest
      type: object
      properties:
        card:
          examples:
          - AS
          type: string
          maxLength: 16
        groups:
          anyOf:
          - type: array
            items:
              type: array
              items:
                examples:
                - AS
                type: string
                maxLength: 16
              maxItems: 32
              minItems: 1
            maxItems: 32
          - type: 'null'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        deal_id:
          anyOf:
          - description: Refuse in any other deal.
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        turn_number:
          anyOf:
          - description: Refuse in any other turn.
            type: integer
            minimum: 1
            format: int64
          - type: 'null'
      required:
      - card
      additionalProperties: false
    DerivedRoad:
      title: DerivedRoad
      type: object
      properties:
        sequence:
          type: array
          items:
            $ref: '#/components/schemas/Colour'
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Mark'
      required:
      - sequence
      - cells
    DiscardRequest:
      title: DiscardRequest
      type: object
      properties:
        card:
          examples:
          - AS
          type: string
          maxLength: 16
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        deal_id:
          anyOf:
          - description: Refuse in any other deal.
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        turn_number:
          anyOf:
          - description: Refuse in any other turn.
            type: integer
            minimum: 1
            format: int64
          - type: 'null'
      required:
      - card
      additionalProperties: false
    DormantBalancesReport:
      title: DormantBalancesReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DormantBalancesRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/DormantBalancesTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    DormantBalancesRow:
      title: DormantBalancesRow
      type: object
      properties:
        account_id:
          title: Account id
          type: integer
          format: int64
        player_id:
          title: Player id
          type: string
          format: uuid
        player:
          title: Player
          type: string
        last_activity:
          title: Last activity
          type: string
        idle_days:
          title: Days idle
          type: integer
          format: int64
        currency:
          title: Currency
          type: string
        balance:
          title: Balance
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - account_id
      - player_id
      - player
      - last_activity
      - idle_days
      - currency
      - balance
      - links
    DormantBalancesTotal:
      title: DormantBalancesTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        balance:
          title: Balance
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - balance
      - links
    DrawRequest:
      title: DrawRequest
      type: object
      properties:
        source:
          $ref: '#/components/schemas/DrawSource'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        deal_id:
          anyOf:
          - description: Refuse in any other deal.
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        turn_number:
          anyOf:
          - description: Refuse in any other turn.
            type: integer
            minimum: 1
            format: int64
          - type: 'null'
      required:
      - source
      additionalProperties: false
    DrawSource:
      title: DrawSource
      enum:
      - closed
      - open
    DropRequest:
      title: DropRequest
      type: object
      properties:
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        deal_id:
          anyOf:
          - description: Refuse in any other deal.
            type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        turn_number:
          anyOf:
          - description: Refuse in any other turn.
            type: integer
            minimum: 1
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    EmailChange:
      title: EmailChange
      description: An empty one stops all of their mail.
      type: object
      properties:
        email:
          description: Where their alerts and reports are sent.
          type: string
          maxLength: 254
      required: []
      additionalProperties: false
    EnterCardsRequest:
      title: EnterCardsRequest
      type: object
      properties:
        cards:
          description: In the order that they left the shoe.
          type: array
          items:
            examples:
            - AS
            type: string
            maxLength: 16
          maxItems: 52
        deal_id:
          type: string
          maxLength: 64
          minLength: 1
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required:
      - cards
      - deal_id
      additionalProperties: false
    EntryKind:
      title: EntryKind
      enum:
      - adjustment
      - chargeback
      - chargeback_reversed
      - chips_issued
      - chips_retired
      - chips_won
      - commission
      - deposit
      - fee
      - opening_balance
      - prize
      - provider_settlement
      - provider_top_up
      - rake
      - refill
      - refund
      - repayment
      - shortfall
      - stake
      - stake_lost
      - stake_returned
      - transfer_in
      - transfer_out
      - win
      - withdrawal
      - withdrawal_held
      - withdrawal_paid
      - withdrawal_released
      - withdrawal_returned
      - write_off
    EntryRecord:
      title: EntryRecord
      type: object
      properties:
        position:
          type: integer
          format: int64
        account:
          type: string
        number:
          type: integer
          format: int64
        kind:
          type: string
        amount:
          type: integer
          format: int64
        balance_after:
          type: integer
          format: int64
        at:
          type: string
      required:
      - position
      - account
      - number
      - kind
      - amount
      - balance_after
      - at
      additionalProperties: false
    Error:
      title: Error
      description: '`code` is stable. `detail` is for people, and `attr` names the
        field at fault.'
      type: object
      properties:
        type:
          enum:
          - client_error
          - server_error
          - validation_error
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
      required:
      - type
      - errors
    Evaluation:
      title: Evaluation
      description: |-
        `points` is always the best arrangement's, so groups can be invalid at 0 points.

        `labels` has one entry per group. `reason` says why the hand is not valid. `discard` is the
        best card to part with when 14 were sent, and the rest describes the other 13.
      type: object
      properties:
        valid:
          type: boolean
        points:
          type: integer
          format: int64
        groups:
          type: array
          items:
            type: array
            items:
              type: string
        labels:
          type: array
          items:
            $ref: '#/components/schemas/GroupLabel'
        ungrouped:
          type: array
          items:
            type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        discard:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - valid
      - points
      - groups
      - labels
      - ungrouped
      - reason
    EvaluationRequest:
      title: EvaluationRequest
      description: Send `cards` (13, or 14 after a draw) for the best arrangement,
        or `groups` to be judged.
      type: object
      properties:
        wild_rank:
          examples:
          - '7'
          type: string
          maxLength: 16
        cards:
          anyOf:
          - type: array
            items:
              examples:
              - AS
              type: string
              maxLength: 16
            maxItems: 32
            minItems: 1
          - type: 'null'
        groups:
          anyOf:
          - type: array
            items:
              type: array
              items:
                examples:
                - AS
                type: string
                maxLength: 16
              maxItems: 32
              minItems: 1
            maxItems: 32
          - type: 'null'
      required:
      - wild_rank
      additionalProperties: false
    ExclusionKind:
      title: ExclusionKind
      enum:
      - self_exclusion
      - time_out
    ExclusionStatus:
      title: ExclusionStatus
      type: object
      properties:
        exclusion:
          anyOf:
          - $ref: '#/components/schemas/RunningExclusion'
          - type: 'null'
      required:
      - exclusion
    Explained:
      title: Explained
      type: object
      properties:
        explained:
          type: integer
          format: int64
      required:
      - explained
    Exposure:
      title: Exposure
      description: |-
        What a game's optional `exposure` says of the running deal, where the house takes a side.

        `wins` is the most that any result pays in wins, which `cap` limits. `net_loss` is the most
        that the house can be down as the wagers stand, after losing stakes and commission. These are
        in the table's own currency, and `currencies` has the same for each other that it takes.
      type: object
      properties:
        wins:
          type: integer
          format: int64
        net_loss:
          type: integer
          format: int64
        cap:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        currencies:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Exposure'
          default: {}
      required:
      - wins
      - net_loss
      - cap
    FeeRefunded:
      title: FeeRefunded
      type: object
      properties:
        type:
          enum:
          - fee_refunded
        match_id:
          type: string
        wager_id:
          type: string
        player:
          type: string
        fee:
          type: integer
          format: int64
        cause:
          $ref: '#/components/schemas/CallOffCause'
      required:
      - type
      - match_id
      - wager_id
      - player
      - fee
      - cause
    FeedAlert:
      title: FeedAlert
      description: One `occurrence` is raised once and cleared once. `record` is the
        id of what it is about.
      type: object
      properties:
        occurrence:
          type: string
          format: uuid
        alert:
          type: string
        label:
          type: string
        tone:
          enum:
          - bad
          - info
          - warn
        record:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - occurrence
      - alert
      - label
      - tone
    FeedPlayerChange:
      title: FeedPlayerChange
      description: '`facts` hold no personal detail: for those, ask for the player.'
      type: object
      properties:
        player_id:
          type: string
          format: uuid
        facts:
          type: object
      required:
      - player_id
      - facts
    FeedRestore:
      title: FeedRestore
      description: Items after the place `kept` that came before this one may be of
        a history that is lost.
      type: object
      properties:
        kept:
          type: integer
          format: int64
        backup_at:
          type: string
      required:
      - kept
      - backup_at
    FeedTableEvent:
      title: FeedTableEvent
      description: '`event` is as in a table''s log, without names or hidden cards.
        Null if it is damaged.'
      type: object
      properties:
        table_id:
          type: string
          format: uuid
        game:
          type: string
        version:
          type: integer
          format: int64
        event:
          anyOf:
          - type: object
          - type: 'null'
      required:
      - table_id
      - game
      - version
      - event
    Figures:
      title: Figures
      description: The trial balance has test accounts' money. Revenue and liability
        have it apart.
      type: object
      properties:
        trial_balance:
          type: array
          items:
            $ref: '#/components/schemas/MonthBalance'
        revenue:
          type: array
          items:
            $ref: '#/components/schemas/Revenue'
        liability:
          type: array
          items:
            $ref: '#/components/schemas/Liability'
        test_revenue:
          type: array
          items:
            $ref: '#/components/schemas/Revenue'
          default: []
        test_liability:
          type: array
          items:
            $ref: '#/components/schemas/Liability'
          default: []
      required:
      - trial_balance
      - revenue
      - liability
    Finding:
      title: Finding
      description: |-
        `let_through` is the sealed row that should never have been written as it is. Only a fault
        with one can be acknowledged.
      type: object
      properties:
        check:
          $ref: '#/components/schemas/Check'
        place:
          $ref: '#/components/schemas/casino.evidence.history.findings.Place'
        detail:
          type: string
        let_through:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - check
      - place
      - detail
    FindingKind:
      title: FindingKind
      enum:
      - different
      - given_up
      - in_outbox
      - only_ours
      - only_theirs
      - other_day
      - settled
    FloorSwitched:
      title: FloorSwitched
      description: '`changed` is false if the floor was that way already.'
      type: object
      properties:
        is_stopped:
          type: boolean
        changed:
          type: boolean
      required:
      - is_stopped
      - changed
    FloorSwitching:
      title: FloorSwitching
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    GamesReport:
      title: GamesReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/GamesRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/GamesTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    GamesRow:
      title: GamesRow
      type: object
      properties:
        game:
          title: Game
          type: string
        pay_table_id:
          title: Pay table id
          type: string
        pay_table:
          title: Pay table
          type: string
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        voids:
          title: Voids
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        theoretical_revenue:
          title: Theoretical revenue
          type: integer
          format: int64
        actual_return:
          title: Actual return
          anyOf:
          - type: number
          - type: 'null'
        theoretical_return:
          title: Theoretical return
          anyOf:
          - type: number
          - type: 'null'
        test_turnover:
          title: Test turnover
          type: integer
          format: int64
        test_gross_revenue:
          title: Test revenue
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - game
      - pay_table_id
      - pay_table
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - voids
      - gross_revenue
      - theoretical_revenue
      - actual_return
      - theoretical_return
      - test_turnover
      - test_gross_revenue
      - links
    GamesTotal:
      title: GamesTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        voids:
          title: Voids
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        theoretical_revenue:
          title: Theoretical revenue
          type: integer
          format: int64
        actual_return:
          title: Actual return
          anyOf:
          - type: number
          - type: 'null'
        theoretical_return:
          title: Theoretical return
          anyOf:
          - type: number
          - type: 'null'
        test_turnover:
          title: Test turnover
          type: integer
          format: int64
        test_gross_revenue:
          title: Test revenue
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - voids
      - gross_revenue
      - theoretical_revenue
      - actual_return
      - theoretical_return
      - test_turnover
      - test_gross_revenue
      - links
    GeneralJournalReport:
      title: GeneralJournalReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/GeneralJournalRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/GeneralJournalTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    GeneralJournalRow:
      title: GeneralJournalRow
      type: object
      properties:
        date:
          title: Date
          type: string
          format: date
        description:
          title: Description
          type: string
        account:
          title: Account
          type: string
        account_name:
          title: Name
          type: string
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          type: integer
          format: int64
        credit:
          title: Credit
          type: integer
          format: int64
        amount:
          title: Amount
          type: integer
          format: int64
        since:
          title: Since
          type: string
          format: date
        entry_kind:
          title: Entry kind
          type: string
        account_kind:
          title: Account kind
          type: string
        account_id:
          title: Account id
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        key:
          title: Key
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - date
      - description
      - account
      - account_name
      - currency
      - debit
      - credit
      - amount
      - since
      - entry_kind
      - account_kind
      - account_id
      - key
      - links
    GeneralJournalTotal:
      title: GeneralJournalTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          type: integer
          format: int64
        credit:
          title: Credit
          type: integer
          format: int64
        amount:
          title: Amount
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - debit
      - credit
      - amount
      - links
    GroupLabel:
      title: GroupLabel
      enum:
      - impure_sequence
      - invalid
      - jokers
      - pure_sequence
      - set
    HandDeclared:
      title: HandDeclared
      description: '`card` went to the finish slot, and from there to the open deck
        if the hand was wrong.'
      type: object
      properties:
        type:
          enum:
          - hand_declared
        match_id:
          type: string
        deal_id:
          type: string
        player:
          type: string
        valid:
          type: boolean
        card:
          anyOf:
          - type: string
          - type: 'null'
        groups:
          anyOf:
          - type: array
            items:
              type: array
              items:
                type: string
          - type: 'null'
        ungrouped:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
        arranged_by_server:
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - type
      - match_id
      - deal_id
      - player
      - valid
      - card
      - groups
      - ungrouped
      - arranged_by_server
      - reason
    HandsDealt:
      title: HandsDealt
      description: |-
        `players` are in seat order. `hands` holds only those that the viewer may see.

        `full_receipts`: none of this deal's is valid without its moves and its secret.
      type: object
      properties:
        type:
          enum:
          - hands_dealt
        match_id:
          type: string
        deal_id:
          type: string
        number:
          type: integer
          format: int64
        tiebreaker:
          type: boolean
        commitment:
          type: string
        players:
          type: array
          items:
            type: string
        toss_winner:
          type: string
        cut_card:
          type: string
        wild_rank:
          type: string
        open_card:
          type: string
        closed_count:
          type: integer
          format: int64
        hands:
          type: array
          items:
            $ref: '#/components/schemas/DealtHand'
        full_receipts:
          type: boolean
          default: false
      required:
      - type
      - match_id
      - deal_id
      - number
      - tiebreaker
      - commitment
      - players
      - toss_winner
      - cut_card
      - wild_rank
      - open_card
      - closed_count
      - hands
    HelpLink:
      title: HelpLink
      type: object
      properties:
        label:
          type: string
        url:
          type: string
      required:
      - label
      - url
      additionalProperties: false
    HousePayment:
      title: HousePayment
      description: '`id` is also that of its transaction. Its `amendments` add to
        its `amount` and `fee`.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/PaymentKind'
        provider:
          type: string
        reference:
          type: string
        amount:
          type: integer
          format: int64
        fee:
          type: integer
          format: int64
        currency:
          type: string
        at:
          type: string
        amendments:
          type: array
          items:
            $ref: '#/components/schemas/PaymentAmendment'
      required:
      - id
      - kind
      - provider
      - reference
      - amount
      - fee
      - currency
      - at
      - amendments
    ImportRequest:
      title: ImportRequest
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    ImportSummary:
      title: ImportSummary
      description: What the file brings or adds. `totals` are its balances by currency,
        in minor units.
      type: object
      properties:
        created:
          type: integer
          default: 0
          format: int64
        unchanged:
          type: integer
          default: 0
          format: int64
        updated:
          type: integer
          default: 0
          format: int64
        totals:
          type: object
          additionalProperties:
            type: integer
            format: int64
          default: {}
        limits:
          type: integer
          default: 0
          format: int64
        exclusions:
          type: integer
          default: 0
          format: int64
        barred:
          type: integer
          default: 0
          format: int64
        passwords:
          type: integer
          default: 0
          format: int64
      required: []
    IntegrationToken:
      title: IntegrationToken
      description: It acts as the member `user`. One that is `replaced` still works
        until it expires.
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        user:
          type: string
          format: uuid
        scopes:
          type: array
          items:
            type: string
        state:
          enum:
          - expired
          - live
          - replaced
          - revoked
        created_at:
          type: string
        expires_at:
          type: string
        revoked_at:
          anyOf:
          - type: string
          - type: 'null'
        operator:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - name
      - user
      - scopes
      - state
      - created_at
      - expires_at
      - revoked_at
      - operator
    IntervalEnded:
      title: IntervalEnded
      description: The wait between two automatic deals is over.
      type: object
      properties:
        type:
          enum:
          - interval_ended
      required:
      - type
    InterventionsReport:
      title: InterventionsReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/InterventionsRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/InterventionsTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    InterventionsRow:
      title: InterventionsRow
      type: object
      properties:
        id:
          title: Id
          type: string
          format: uuid
        at:
          title: Time
          type: string
        kind:
          title: Kind
          type: string
        player_id:
          title: Player id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        player:
          title: Player
          anyOf:
          - type: string
          - type: 'null'
        table_id:
          title: Table id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        table:
          title: Table
          anyOf:
          - type: string
          - type: 'null'
        deal_id:
          title: Deal
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        transaction_id:
          title: Transaction id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        event_id:
          title: Event id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        reason:
          title: Reason
          anyOf:
          - type: string
          - type: 'null'
        requested_by:
          title: Asked by
          anyOf:
          - type: string
          - type: 'null'
        approved_by:
          title: Approved by
          anyOf:
          - type: string
          - type: 'null'
        currency:
          title: Currency
          type: string
        to_players:
          title: To players
          type: integer
          format: int64
        unpaid:
          title: Unpaid
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - id
      - at
      - kind
      - player_id
      - player
      - table_id
      - table
      - deal_id
      - match_id
      - transaction_id
      - event_id
      - reason
      - requested_by
      - approved_by
      - currency
      - to_players
      - unpaid
      - links
    InterventionsTotal:
      title: InterventionsTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        to_players:
          title: To players
          type: integer
          format: int64
        unpaid:
          title: Unpaid
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - to_players
      - unpaid
      - links
    JoinRequest:
      title: JoinRequest
      type: object
      properties:
        client_seed:
          anyOf:
          - type: string
            maxLength: 128
            minLength: 1
          - type: 'null'
        entry_fee:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    JournalReport:
      title: JournalReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/JournalRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/JournalTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    JournalRow:
      title: JournalRow
      type: object
      properties:
        at:
          title: Time
          type: string
        transaction_id:
          title: Transaction id
          type: string
          format: uuid
        transaction_kind:
          title: Transaction
          type: string
        kind:
          title: Entry
          type: string
        position:
          title: Position
          type: integer
          format: int64
        table_id:
          title: Table id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        table:
          title: Table
          anyOf:
          - type: string
          - type: 'null'
        deal_id:
          title: Deal
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        account_id:
          title: Account id
          type: integer
          format: int64
        account:
          title: Account code
          type: string
        account_kind:
          title: Account
          type: string
        owner:
          title: Of
          anyOf:
          - type: string
          - type: 'null'
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        credit:
          title: Credit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        amount:
          title: Amount
          type: integer
          format: int64
        balance:
          title: Balance
          type: integer
          format: int64
        reference:
          title: Reference
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - at
      - transaction_id
      - transaction_kind
      - kind
      - position
      - table_id
      - table
      - deal_id
      - match_id
      - account_id
      - account
      - account_kind
      - owner
      - currency
      - debit
      - credit
      - amount
      - balance
      - reference
      - links
    JournalTotal:
      title: JournalTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        credit:
          title: Credit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        amount:
          title: Amount
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - debit
      - credit
      - amount
      - links
    KeptFile:
      title: KeptFile
      description: |-
        `done` and `total` count rows, and `problem` says why a worker stopped.

        `columns` has the file's headings, and `words` the words of some columns, each with what it is
        read as, or "" if that is not known. `errors` are the first 100.
      type: object
      properties:
        expires_at:
          type: string
        done:
          type: integer
          format: int64
        total:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        problem:
          type: string
        choices:
          type: object
        columns:
          type: object
          additionalProperties:
            type: string
        words:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
        notes:
          type: array
          items:
            type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/RowError'
        error_count:
          type: integer
          format: int64
      required:
      - expires_at
      - done
      - total
      - problem
      - choices
      - columns
      - words
      - notes
      - errors
      - error_count
    LargeWinsReport:
      title: LargeWinsReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LargeWinsRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/LargeWinsTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    LargeWinsRow:
      title: LargeWinsRow
      type: object
      properties:
        at:
          title: Time
          type: string
        player_id:
          title: Player id
          type: string
          format: uuid
        player:
          title: Player
          type: string
        table_id:
          title: Table id
          type: string
          format: uuid
        table:
          title: Table
          type: string
        deal_id:
          title: Deal
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        transaction_id:
          title: Transaction id
          type: string
          format: uuid
        transaction_kind:
          title: Transaction
          type: string
        currency:
          title: Currency
          type: string
        amount:
          title: Win
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - at
      - player_id
      - player
      - table_id
      - table
      - deal_id
      - match_id
      - transaction_id
      - transaction_kind
      - currency
      - amount
      - links
    LargeWinsTotal:
      title: LargeWinsTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        amount:
          title: Win
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - amount
      - links
    LatePayout:
      title: LatePayout
      type: object
      properties:
        provider:
          examples:
          - razorpay
          type: string
          maxLength: 40
        provider_reference:
          type: string
          maxLength: 200
        reason:
          type: string
          maxLength: 500
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required:
      - provider
      - provider_reference
      - reason
      additionalProperties: false
    Launch:
      title: Launch
      description: Send the player's browser to `url`, or give the `code` to a client
        of your own.
      type: object
      properties:
        code:
          type: string
        url:
          type: string
        expires_at:
          type: string
      required:
      - code
      - url
      - expires_at
    LaunchCode:
      title: LaunchCode
      type: object
      properties:
        code:
          type: string
          maxLength: 256
          minLength: 1
      required:
      - code
      additionalProperties: false
    LaunchedSession:
      title: LaunchedSession
      description: '`id` is the player''s. `table_id`, `return_url` and `currency`
        are the operator''s choice.'
      type: object
      properties:
        token:
          type: string
        expires_at:
          type: string
        id:
          type: string
          format: uuid
        username:
          type: string
        table_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        return_url:
          anyOf:
          - type: string
          - type: 'null'
        currency:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - token
      - expires_at
      - id
      - username
      - table_id
      - return_url
      - currency
    Layout:
      title: Layout
      description: |-
        `types` and `statuses` say what each of the provider's words means. A type may be "ignore".

        A setting that is null is left to the file.
      type: object
      properties:
        dates:
          type: string
        decimal:
          type: string
        encoding:
          type: string
        separator:
          type: string
        sheet:
          type: string
        ignore_rows:
          type: string
        read_rows:
          type: string
        columns:
          type: object
          additionalProperties:
            type: string
        types:
          type: object
          additionalProperties:
            type: string
        statuses:
          type: object
          additionalProperties:
            type: string
        units:
          anyOf:
          - description: What an amount counts. At first, major units.
            enum:
            - fractions
            - hundredths
            - major
            - minor
          - type: 'null'
        signs:
          anyOf:
          - description: Whether the sign of an amount says which way the money went.
            enum:
            - signed
            - unsigned
          - type: 'null'
        fee_sign:
          anyOf:
          - description: That of a fee that is charged. One with the other sign was
              given back.
            enum:
            - negative
            - positive
          - type: 'null'
        fee_words:
          anyOf:
          - description: Those that make a row a fee whatever its type, with commas
              between them.
            type: string
            maxLength: 100
          - type: 'null'
        only_type:
          anyOf:
          - description: In a file with no column for it.
            enum:
            - deposit
            - payment
            - withdrawal
          - type: 'null'
        currency:
          anyOf:
          - description: That of every line, in a file that names none.
            type: string
            maxLength: 100
          - type: 'null'
        zone:
          anyOf:
          - description: Such as Europe/Malta, for times that do not make theirs clear.
            type: string
            maxLength: 100
          - type: 'null'
        slip_days:
          anyOf:
          - description: How far the provider's date may be from ours. At first, one.
              It is remembered.
            type: integer
            minimum: 0
            maximum: 30
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    LeaveRequest:
      title: LeaveRequest
      type: object
      properties:
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    LedgerAccount:
      title: LedgerAccount
      description: '`balance` is as of now: credits less debits. `owner` is a player,
        table or match.'
      type: object
      properties:
        id:
          type: integer
          format: int64
        code:
          type: string
        kind:
          $ref: '#/components/schemas/AccountKind'
        owner:
          type: string
        currency:
          type: string
        balance:
          type: integer
          format: int64
        entry_count:
          type: integer
          format: int64
        last_entry_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - code
      - kind
      - owner
      - currency
      - balance
      - entry_count
      - last_entry_at
    LedgerEntry:
      title: LedgerEntry
      description: '`amount` is positive for a credit. `number` counts the account''s
        entries from 1.'
      type: object
      properties:
        account_id:
          type: integer
          format: int64
        account:
          type: string
        currency:
          type: string
        kind:
          type: string
        amount:
          type: integer
          format: int64
        number:
          type: integer
          format: int64
        balance_after:
          type: integer
          format: int64
      required:
      - account_id
      - account
      - currency
      - kind
      - amount
      - number
      - balance_after
    LedgerTransaction:
      title: LedgerTransaction
      description: '`cause` is the id of an event, of a person, or of what the system
        acted on.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        key:
          type: string
        kind:
          $ref: '#/components/schemas/TransactionKind'
        reference:
          type: string
        at:
          type: string
        cause_type:
          $ref: '#/components/schemas/CauseType'
        cause:
          type: string
          format: uuid
        table_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        entries:
          type: array
          items:
            $ref: '#/components/schemas/LedgerEntry'
      required:
      - id
      - key
      - kind
      - reference
      - at
      - cause_type
      - cause
      - table_id
      - deal_id
      - match_id
      - entries
    Liability:
      title: Liability
      description: '`moves` lead from `opening` to `closing`, by kind of entry. `receivable`
        is not set off.'
      type: object
      properties:
        currency:
          type: string
        opening:
          type: integer
          format: int64
        moves:
          type: object
          additionalProperties:
            type: integer
            format: int64
        closing:
          type: integer
          format: int64
        parts:
          type: object
          additionalProperties:
            type: integer
            format: int64
        receivable:
          type: integer
          format: int64
      required:
      - currency
      - opening
      - moves
      - closing
      - parts
      - receivable
    LiabilityReport:
      title: LiabilityReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LiabilityRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/LiabilityTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    LiabilityRow:
      title: LiabilityRow
      type: object
      properties:
        account_id:
          title: Account id
          type: integer
          format: int64
        account:
          title: Account code
          type: string
        account_kind:
          title: Account
          type: string
        owner:
          title: Of
          anyOf:
          - type: string
          - type: 'null'
        currency:
          title: Currency
          type: string
        wallets:
          title: Wallet
          type: integer
          format: int64
        in_play:
          title: In play
          type: integer
          format: int64
        liability:
          title: Liability
          type: integer
          format: int64
        owed:
          title: Receivable
          type: integer
          format: int64
        held:
          title: Held
          type: integer
          format: int64
        test_liability:
          title: Test accounts
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - account_id
      - account
      - account_kind
      - owner
      - currency
      - wallets
      - in_play
      - liability
      - owed
      - held
      - test_liability
      - links
    LiabilityTotal:
      title: LiabilityTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        wallets:
          title: Wallet
          type: integer
          format: int64
        in_play:
          title: In play
          type: integer
          format: int64
        liability:
          title: Liability
          type: integer
          format: int64
        owed:
          title: Receivable
          type: integer
          format: int64
        held:
          title: Held
          type: integer
          format: int64
        test_liability:
          title: Test accounts
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - wallets
      - in_play
      - liability
      - owed
      - held
      - test_liability
      - links
    LightAnswer:
      title: LightAnswer
      description: |-
        For `Prefer: return=minimal`. `events` are those that the request caused.

        `balance` is the caller's wallet in the slip's currency, or null if the request left it alone.
      type: object
      properties:
        version:
          type: integer
          format: int64
        server_time:
          type: string
        deadline:
          anyOf:
          - type: string
          - type: 'null'
        legal_actions:
          type: array
          items:
            type: string
        events:
          type: array
          items: {}
        balance:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
      required:
      - version
      - server_time
      - deadline
      - legal_actions
      - events
      - balance
    LimitInForce:
      title: LimitInForce
      description: |-
        Where the player and staff both set one, the stricter binds.

        For a loss limit, `used` is negative while the player is ahead.
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/LimitKind'
        period:
          $ref: '#/components/schemas/LimitPeriod'
        currency:
          type: string
        set_by:
          $ref: '#/components/schemas/SetBy'
        amount:
          type: integer
          format: int64
        used:
          type: integer
          format: int64
        remaining:
          type: integer
          format: int64
        pending:
          anyOf:
          - $ref: '#/components/schemas/Loosening'
          - type: 'null'
      required:
      - kind
      - period
      - currency
      - set_by
      - amount
      - used
      - remaining
      - pending
    LimitKind:
      title: LimitKind
      enum:
      - deposit
      - loss
      - wager
    LimitList:
      title: LimitList
      description: Always one page.
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LimitInForce'
        next:
          type: 'null'
          default: null
      required:
      - results
    LimitPeriod:
      title: LimitPeriod
      enum:
      - day
      - month
      - week
    LineKind:
      title: LineKind
      description: |-
        A player's payment, of one of the kinds that a payment has, or the house's own money.

        A settlement's amount is negative if the provider drew it from the bank, and a fee's if it was
        given back. That of any other movement is negative if it left the provider's balance.
      enum:
      - chargeback
      - deposit
      - fee
      - other
      - return
      - reversal
      - settlement
      - withdrawal
    LineStatus:
      title: LineStatus
      description: Whether the provider says that a line's money has moved.
      enum:
      - completed
      - failed
      - pending
    Link:
      title: Link
      type: object
      properties:
        id:
          type: string
        table:
          type: string
        version:
          type: integer
          format: int64
        type:
          type: string
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
          - type: 'null'
        at:
          type: string
        digest:
          type: string
        previous:
          type: string
      required:
      - id
      - table
      - version
      - type
      - schema_version
      - actor
      - at
      - digest
      - previous
    LinkChoice:
      title: LinkChoice
      type: object
      properties:
        label:
          type: string
        url:
          examples:
          - https://example.com/safer
          type: string
      required:
      - label
      - url
      additionalProperties: false
    LiveFrame:
      title: LiveFrame
      description: |-
        Each field of `table` and of `state` replaces the one that you have. The first has them all.

        `events` are those since the last frame, without other players' wagers and seeds. `balance` is
        the caller's wallet in the stream's currency, whenever it has changed.
      type: object
      properties:
        table:
          type: object
        state:
          type: object
        events:
          type: array
          items: {}
        balance:
          type: integer
          format: int64
      required:
      - table
      - state
      - events
    Lockout:
      title: Lockout
      description: '`id` is the player''s or the member''s. `locked_until` is null
        once it is lifted.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        username:
          type: string
        is_staff:
          type: boolean
        locked_until:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - username
      - is_staff
      - locked_until
    LogKeys:
      title: LogKeys
      description: |-
        All oldest first. The last of `keys` is in force. `restores` are signed notes.

        This is the site's own word: trust only what follows from a key that you kept.
      type: object
      properties:
        keys:
          type: array
          items:
            $ref: '#/components/schemas/NoteKey'
        successions:
          type: array
          items:
            $ref: '#/components/schemas/Succession'
          maxItems: 1000
        restores:
          type: array
          items:
            type: string
          maxItems: 1000
        witnesses:
          type: array
          items:
            $ref: '#/components/schemas/NoteKey'
      required:
      - keys
      - successions
      - restores
      - witnesses
    Loosening:
      title: Loosening
      description: What the limit becomes, and when. A null `amount` removes it.
      type: object
      properties:
        amount:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        at:
          type: string
      required:
      - amount
      - at
    LostPayout:
      title: LostPayout
      description: A `transfer` needs the operator's own `reference`, so that it is
        not made a second time.
      type: object
      properties:
        player:
          type: string
          format: uuid
        way:
          $ref: '#/components/schemas/Way'
        currency:
          examples:
          - INR
          type: string
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        reference:
          type: string
          maxLength: 100
      required:
      - player
      - way
      - currency
      - amount
      additionalProperties: false
    Mail:
      title: Mail
      description: Nothing is sent unless the site `sends_mail`. `problem` is why
        the last try failed.
      type: object
      properties:
        sends_mail:
          type: boolean
        email:
          type: string
        alerts:
          type: array
          items:
            type: string
        alerts_offered:
          type: array
          items:
            type: string
        reports:
          type: array
          items:
            $ref: '#/components/schemas/MailedReport'
        problem:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - sends_mail
      - email
      - alerts
      - alerts_offered
      - reports
      - problem
    MailChanges:
      title: MailChanges
      description: What is left out stays as it is. `alerts` take the place of all
        that were chosen.
      type: object
      properties:
        email:
          description: Where their alerts and reports are sent.
          type: string
          maxLength: 254
        alerts:
          type: array
          items:
            type: string
          maxItems: 200
      required: []
      additionalProperties: false
    MailedReport:
      title: MailedReport
      type: object
      properties:
        id:
          type: string
          format: uuid
        report:
          type: string
        every:
          type: string
        format:
          type: string
        filters:
          type: object
        next_at:
          type: string
      required:
      - id
      - report
      - every
      - format
      - filters
      - next_at
    Mark:
      title: Mark
      type: object
      properties:
        column:
          type: integer
          format: int64
        row:
          type: integer
          format: int64
        colour:
          $ref: '#/components/schemas/Colour'
      required:
      - column
      - row
      - colour
    MatchFinished:
      title: MatchFinished
      description: '`wager_id` is the winner''s seat.'
      type: object
      properties:
        type:
          enum:
          - match_finished
        match_id:
          type: string
        winner:
          type: string
        wager_id:
          type: string
        prize:
          type: integer
          format: int64
        rake:
          type: integer
          format: int64
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
      required:
      - type
      - match_id
      - winner
      - wager_id
      - prize
      - rake
      - standings
    MatchOpened:
      title: MatchOpened
      description: The first player is joining, and the settings freeze.
      type: object
      properties:
        type:
          enum:
          - match_opened
        match_id:
          type: string
        rules:
          $ref: '#/components/schemas/RummyRules'
      required:
      - type
      - match_id
      - rules
    MatchStarted:
      title: MatchStarted
      type: object
      properties:
        type:
          enum:
          - match_started
        match_id:
          type: string
        stacks:
          type: array
          items:
            $ref: '#/components/schemas/Stack'
        commitments:
          type: array
          items:
            type: string
        seeds:
          type: array
          items:
            type: string
      required:
      - type
      - match_id
      - stacks
      - commitments
      - seeds
    MatchStatus:
      title: MatchStatus
      enum:
      - finished
      - playing
      - tiebreak
      - void
      - waiting
    MatchVoided:
      title: MatchVoided
      description: Follows the refund of every fee. `reason` is the manager's, if
        one gave the order.
      type: object
      properties:
        type:
          enum:
          - match_voided
        match_id:
          type: string
        cause:
          $ref: '#/components/schemas/CallOffCause'
        reason:
          type: string
        stacks:
          type: array
          items:
            $ref: '#/components/schemas/Stack'
      required:
      - type
      - match_id
      - cause
      - reason
      - stacks
    MatchedPayment:
      title: MatchedPayment
      description: '`day` is the provider''s. A settlement or a provider''s own fee
        has no `player`.'
      type: object
      properties:
        payment:
          type: string
          format: uuid
        reference:
          type: string
        kind:
          $ref: '#/components/schemas/PaymentKind'
        player:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        amount:
          type: integer
          format: int64
        fee:
          type: integer
          format: int64
        currency:
          type: string
        day:
          type: string
          format: date
      required:
      - payment
      - reference
      - kind
      - player
      - amount
      - fee
      - currency
      - day
    Member:
      title: Member
      description: A member of staff. `enrolled` says whether they have set up an
        authenticator.
      type: object
      properties:
        id:
          type: string
          format: uuid
        username:
          type: string
        full_name:
          type: string
        email:
          type: string
        roles:
          type: array
          items:
            type: string
        active:
          type: boolean
        enrolled:
          type: boolean
        locked_until:
          anyOf:
          - type: string
          - type: 'null'
        added_at:
          type: string
        last_sign_in_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - username
      - full_name
      - email
      - roles
      - active
      - enrolled
      - locked_until
      - added_at
      - last_sign_in_at
    MonthBalance:
      title: MonthBalance
      description: Of the trial balance. A balance is positive for a credit.
      type: object
      properties:
        currency:
          type: string
        kind:
          type: string
        owner:
          type: string
        opening:
          type: integer
          format: int64
        debits:
          type: integer
          format: int64
        credits:
          type: integer
          format: int64
        closing:
          type: integer
          format: int64
      required:
      - currency
      - kind
      - owner
      - opening
      - debits
      - credits
      - closing
    MonthClose:
      title: MonthClose
      description: '`status` is that of its `approval`: an approved close is signed.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        month:
          type: string
          format: date
        starts_at:
          type: string
        ends_at:
          type: string
        zone:
          type: string
        status:
          $ref: '#/components/schemas/ApprovalStatus'
        approval:
          type: string
          format: uuid
        audit:
          type: string
          format: uuid
      required:
      - id
      - month
      - starts_at
      - ends_at
      - zone
      - status
      - approval
      - audit
    MonthCloseWithFigures:
      title: MonthCloseWithFigures
      type: object
      properties:
        id:
          type: string
          format: uuid
        month:
          type: string
          format: date
        starts_at:
          type: string
        ends_at:
          type: string
        zone:
          type: string
        status:
          $ref: '#/components/schemas/ApprovalStatus'
        approval:
          type: string
          format: uuid
        audit:
          type: string
          format: uuid
        figures:
          $ref: '#/components/schemas/Figures'
        checkpoint:
          type: string
      required:
      - id
      - month
      - starts_at
      - ends_at
      - zone
      - status
      - approval
      - audit
      - figures
      - checkpoint
    MovementKind:
      title: MovementKind
      enum:
      - bet
      - rollback
      - win
    MovementState:
      title: MovementState
      enum:
      - asking
      - done
      - given_up
      - in_play
      - refused
      - settled
      - waiting
    MovementsReport:
      title: MovementsReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/MovementsRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/MovementsTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    MovementsRow:
      title: MovementsRow
      type: object
      properties:
        movement_id:
          title: Movement id
          type: string
          format: uuid
        created_at:
          title: Made
          type: string
        ended_at:
          title: Ended
          anyOf:
          - type: string
          - type: 'null'
        operator:
          title: Operator
          type: string
        player_id:
          title: Player id
          type: string
          format: uuid
        player:
          title: Player
          type: string
        external_id:
          title: External id
          type: string
        kind:
          title: Kind
          type: string
        state:
          title: State
          type: string
        round:
          title: Round
          type: string
          format: uuid
        bet_id:
          title: Bet id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        currency:
          title: Currency
          type: string
        amount:
          title: Amount
          type: integer
          format: int64
        taken:
          title: Taken
          type: integer
          format: int64
        returned:
          title: Returned
          type: integer
          format: int64
        waiting:
          title: In the outbox
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - movement_id
      - created_at
      - ended_at
      - operator
      - player_id
      - player
      - external_id
      - kind
      - state
      - round
      - bet_id
      - currency
      - amount
      - taken
      - returned
      - waiting
      - links
    MovementsTotal:
      title: MovementsTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        taken:
          title: Taken
          type: integer
          format: int64
        returned:
          title: Returned
          type: integer
          format: int64
        waiting:
          title: In the outbox
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - taken
      - returned
      - waiting
      - links
    NewAcknowledgement:
      title: NewAcknowledgement
      description: '`subject` is the person or table whose open faults are meant,
        as a finding''s place has it.'
      type: object
      properties:
        subject:
          type: string
          format: uuid
        reason:
          type: string
          maxLength: 500
      required:
      - subject
      - reason
      additionalProperties: false
    NewAudit:
      title: NewAudit
      type: object
      properties:
        only_new:
          description: Only what the last sound audit did not see. The default is
            `false`.
          type: boolean
      required: []
      additionalProperties: false
    NewBaccaratTable:
      title: NewBaccaratTable
      type: object
      properties:
        name:
          type: string
          maxLength: 80
          minLength: 1
        game:
          enum:
          - baccarat
        currency:
          examples:
          - INR
          type: string
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        operators:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 1000
          description: The default is `[]`.
      required:
      - name
      - game
      - currency
      additionalProperties: false
    NewBooking:
      title: NewBooking
      description: '`player` is a username or an id, for a deposit or a payout that
        names nobody here.'
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
        player:
          type: string
          maxLength: 200
      required:
      - reason
      additionalProperties: false
    NewCaseNote:
      title: NewCaseNote
      type: object
      properties:
        text:
          type: string
          maxLength: 4000
      required:
      - text
      additionalProperties: false
    NewChargeback:
      title: NewChargeback
      description: '`provider_reference` is that of the deposit.'
      type: object
      properties:
        provider:
          examples:
          - razorpay
          type: string
          maxLength: 40
        provider_reference:
          type: string
          maxLength: 200
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        reason:
          type: string
          maxLength: 500
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required:
      - provider
      - provider_reference
      - amount
      - reason
      additionalProperties: false
    NewComplaint:
      title: NewComplaint
      type: object
      properties:
        text:
          type: string
          maxLength: 4000
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
      required:
      - text
      additionalProperties: false
    NewCorrection:
      title: NewCorrection
      description: The right `cards`, in the order dealt. Players can read the `reason`,
        in the table's log.
      type: object
      properties:
        cards:
          type: array
          items:
            examples:
            - AS
            type: string
            maxLength: 16
          maxItems: 6
        reason:
          type: string
          maxLength: 500
      required:
      - cards
      - reason
      additionalProperties: false
    NewExclusion:
      title: NewExclusion
      description: |-
        A time-out is 1 to 179 `days`; a self-exclusion is 180 or more, or null for no end.

        Staff must give a `reason`.
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/ExclusionKind'
        days:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 3650
            format: int64
          - type: 'null'
        reason:
          type: string
          maxLength: 500
      required:
      - kind
      - days
      additionalProperties: false
    NewInvitation:
      title: NewInvitation
      type: object
      properties:
        tier_id:
          type: string
          format: uuid
      required:
      - tier_id
      additionalProperties: false
    NewLaunch:
      title: NewLaunch
      description: |-
        The client opens at `table_id`, in `language` if it has that, and links to `return_url`.

        Where a table takes several currencies, it begins with `currency`.
      type: object
      properties:
        table_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        return_url:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
        language:
          anyOf:
          - examples:
            - hi
            type: string
            pattern: ^[A-Za-z]{2,3}(-[A-Za-z]{4})?(-[A-Za-z]{2}|-[0-9]{3})?$
          - type: 'null'
        currency:
          anyOf:
          - examples:
            - USD
            type: string
            maxLength: 8
          - type: 'null'
      required: []
      additionalProperties: false
    NewLimit:
      title: NewLimit
      description: A null `amount` removes the limit. Staff must give a `reason`.
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/LimitKind'
        period:
          $ref: '#/components/schemas/LimitPeriod'
        currency:
          examples:
          - INR
          type: string
        amount:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1000000000000
            format: int64
          - type: 'null'
        reason:
          type: string
          maxLength: 500
      required:
      - kind
      - period
      - currency
      - amount
      additionalProperties: false
    NewMailedReport:
      title: NewMailedReport
      type: object
      properties:
        report:
          enum:
          - chip-dumping
          - dealers
          - deals
          - dormant-balances
          - games
          - general-journal
          - interventions
          - journal
          - large-wins
          - liability
          - movements
          - operators
          - pair-deals
          - player-days
          - providers
          - staff-log
          - statement
          - tables
          - tiers
          - trial-balance
          - wagers
        every:
          enum:
          - day
          - month
          - week
        format:
          enum:
          - csv
          - xlsx
          description: The default is `"xlsx"`.
        filters:
          description: The report's own, but for its days.
          type: object
          additionalProperties:
            type: string
      required:
      - report
      - every
      additionalProperties: false
    NewMember:
      title: NewMember
      type: object
      properties:
        username:
          type: string
          maxLength: 150
          minLength: 1
        full_name:
          type: string
          maxLength: 150
        email:
          description: Where their alerts and reports are sent.
          type: string
          maxLength: 254
        password:
          type: string
          maxLength: 256
          minLength: 1
        roles:
          description: Any of manager, dealer, cashier, auditor, administrator.
          type: array
          items:
            type: string
      required:
      - username
      - password
      - roles
      additionalProperties: false
    NewMonthClose:
      title: NewMonthClose
      description: '`month` is its first day.'
      type: object
      properties:
        month:
          type: string
          format: date
      required:
      - month
      additionalProperties: false
    NewNote:
      title: NewNote
      type: object
      properties:
        text:
          type: string
          maxLength: 2000
          minLength: 1
      required:
      - text
      additionalProperties: false
    NewOperator:
      title: NewOperator
      description: With a `wallet_url` and its `public_key` it is seamless, and otherwise
        it never is.
      type: object
      properties:
        code:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
        name:
          type: string
          maxLength: 80
          minLength: 1
        wallet_url:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
        public_key:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
      required:
      - code
      - name
      additionalProperties: false
    NewPlayer:
      title: NewPlayer
      description: Rivals see only the `display_name`. To register oneself takes a
        `date_of_birth`.
      type: object
      properties:
        username:
          type: string
          maxLength: 150
          minLength: 1
        password:
          type: string
          maxLength: 256
          minLength: 1
        display_name:
          anyOf:
          - type: string
            maxLength: 60
          - type: 'null'
        email:
          anyOf:
          - type: string
            maxLength: 254
          - type: 'null'
        country:
          anyOf:
          - examples:
            - IN
            type: string
            maxLength: 2
          - type: 'null'
        date_of_birth:
          anyOf:
          - type: string
            format: date
          - type: 'null'
      required:
      - username
      - password
      additionalProperties: false
    NewPlayerImport:
      title: NewPlayerImport
      type: object
      properties:
        operator:
          anyOf:
          - examples:
            - acme
            type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
        file:
          description: CSV or XLSX, of at most 32 MiB and 200,000 rows.
          format: binary
          type: string
      required:
      - file
      additionalProperties: false
    NewProvider:
      title: NewProvider
      type: object
      properties:
        code:
          examples:
          - razorpay
          type: string
          maxLength: 40
        name:
          type: string
          maxLength: 80
      required:
      - code
      - name
      additionalProperties: false
    NewProviderFee:
      title: NewProviderFee
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        currency:
          examples:
          - INR
          type: string
        reference:
          type: string
          maxLength: 200
        refunded:
          type: boolean
          description: The default is `false`.
      required:
      - amount
      - currency
      - reference
      additionalProperties: false
    NewRecord:
      title: NewRecord
      description: |-
        With an `external_id`, the `username` and `password` may be left out.

        Leaving out the `date_of_birth` vouches for the player's age. Without an `operator`, the player
        is that of the caller's token, or else the first operator's.
      type: object
      properties:
        username:
          anyOf:
          - type: string
            maxLength: 150
            minLength: 1
          - type: 'null'
        password:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
          - type: 'null'
        external_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
        verification:
          $ref: '#/components/schemas/Verification'
          description: The default is `"unverified"`.
        operator:
          anyOf:
          - examples:
            - acme
            type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
        display_name:
          anyOf:
          - type: string
            maxLength: 60
          - type: 'null'
        email:
          anyOf:
          - type: string
            maxLength: 254
          - type: 'null'
        country:
          anyOf:
          - examples:
            - IN
            type: string
            maxLength: 2
          - type: 'null'
        date_of_birth:
          anyOf:
          - type: string
            format: date
          - type: 'null'
      required: []
      additionalProperties: false
    NewReportFile:
      title: NewReportFile
      type: object
      properties:
        report:
          enum:
          - chip-dumping
          - dealers
          - deals
          - dormant-balances
          - games
          - general-journal
          - interventions
          - journal
          - large-wins
          - liability
          - movements
          - operators
          - pair-deals
          - player-days
          - providers
          - staff-log
          - statement
          - tables
          - tiers
          - trial-balance
          - wagers
        format:
          enum:
          - csv
          - xlsx
        filters:
          description: As in the report's query string.
          type: object
          additionalProperties:
            type: string
      required:
      - report
      - format
      additionalProperties: false
    NewRummyTable:
      title: NewRummyTable
      type: object
      properties:
        name:
          type: string
          maxLength: 80
          minLength: 1
        game:
          enum:
          - rummy
        currency:
          examples:
          - INR
          type: string
        rules:
          $ref: '#/components/schemas/RummyRules'
        operators:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 1000
          description: The default is `[]`.
      required:
      - name
      - game
      - currency
      additionalProperties: false
    NewRummyTier:
      title: NewRummyTier
      type: object
      properties:
        name:
          type: string
          maxLength: 60
          minLength: 1
        is_open:
          type: boolean
        invitations:
          type: boolean
        short_handed_seconds:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 86400
            format: int64
          - type: 'null'
        min_seats:
          type: integer
          minimum: 2
          maximum: 6
          format: int64
        operators:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 1000
        currency:
          examples:
          - INR
          type: string
        rules:
          $ref: '#/components/schemas/RummyRules'
      required:
      - name
      - currency
      additionalProperties: false
    NewSeparation:
      title: NewSeparation
      type: object
      properties:
        player:
          type: string
          format: uuid
        rival:
          type: string
          format: uuid
        reason:
          type: string
          maxLength: 500
      required:
      - player
      - rival
      - reason
      additionalProperties: false
    NewSettlement:
      title: NewSettlement
      description: '`amount` is what reached the bank, or left it. The provider''s
        `fee` is on top of that.'
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        currency:
          examples:
          - INR
          type: string
        reference:
          type: string
          maxLength: 200
        direction:
          $ref: '#/components/schemas/SettlementDirection'
          description: The default is `"to_bank"`.
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required:
      - amount
      - currency
      - reference
      additionalProperties: false
    NewShoeRequest:
      title: NewShoeRequest
      type: object
      properties:
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    NewStatementUpload:
      title: NewStatementUpload
      type: object
      properties:
        provider:
          type: string
          maxLength: 40
          minLength: 1
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        slip_days:
          anyOf:
          - description: How far the provider's date may be from ours. At first, one.
              It is remembered.
            type: integer
            minimum: 0
            maximum: 30
            format: int64
          - type: 'null'
        afresh:
          title: Forget how this provider's files were read
          type: boolean
          description: The default is `false`.
        review:
          title: Let me say how to read it first
          type: boolean
          description: The default is `false`.
        replaces:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        file:
          description: CSV or XLSX, of at most 32 MiB and 200,000 rows.
          format: binary
          type: string
      required:
      - provider
      - first_day
      - last_day
      - file
      additionalProperties: false
    NewTestAccount:
      title: NewTestAccount
      description: For trying the site's real tables. Its money comes only by adjustment,
        and never leaves.
      type: object
      properties:
        username:
          type: string
          maxLength: 150
          minLength: 1
        password:
          type: string
          maxLength: 256
          minLength: 1
        reason:
          type: string
          maxLength: 500
        display_name:
          anyOf:
          - type: string
            maxLength: 60
          - type: 'null'
      required:
      - username
      - password
      - reason
      additionalProperties: false
    NewTicket:
      title: NewTicket
      description: Give `tier_id`, or an invitation's `code`.
      type: object
      properties:
        will_seed:
          type: boolean
          description: The default is `false`.
        tier_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        code:
          anyOf:
          - type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
      required: []
      additionalProperties: false
    NewTransfer:
      title: NewTransfer
      description: Give an `amount`, or `all` to take out the whole balance.
      type: object
      properties:
        reference:
          type: string
          maxLength: 200
          minLength: 1
        direction:
          $ref: '#/components/schemas/TransferDirection'
        currency:
          examples:
          - INR
          type: string
        amount:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000000000
            format: int64
          - type: 'null'
        all:
          type: boolean
          description: The default is `false`.
      required:
      - reference
      - direction
      - currency
      additionalProperties: false
    NewWalletReconciliation:
      title: NewWalletReconciliation
      type: object
      properties:
        operator:
          examples:
          - acme
          type: string
          maxLength: 40
          minLength: 1
        day:
          type: string
          format: date
        unit:
          enum:
          - hub88
          - major
          - minor
        zone:
          type: string
          maxLength: 100
        from_hour:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 24
            format: int64
          - type: 'null'
        to_hour:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 24
            format: int64
          - type: 'null'
        afresh:
          title: Forget how this operator's files were read
          type: boolean
          description: The default is `false`.
        file:
          description: CSV or XLSX, of at most 32 MiB and 200,000 rows.
          format: binary
          type: string
      required:
      - operator
      - day
      - unit
      - file
      additionalProperties: false
    NewWebhook:
      title: NewWebhook
      description: |-
        `types` are as the feed takes them. None is every type.

        With an `operator`, or by an operator's token, it gets only what is that operator's own.
      type: object
      properties:
        url:
          type: string
          maxLength: 1000
        types:
          type: array
          items:
            type: string
          maxItems: 200
          description: The default is `[]`.
        operator:
          anyOf:
          - examples:
            - acme
            type: string
            maxLength: 40
            minLength: 1
          - type: 'null'
      required:
      - url
      additionalProperties: false
    NewWithdrawalRequest:
      title: NewWithdrawalRequest
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        currency:
          examples:
          - INR
          type: string
      required:
      - amount
      - currency
      additionalProperties: false
    NoteKey:
      title: NoteKey
      description: 'A signed note''s verifier key: name+id+base64.'
      type: object
      properties:
        key:
          type: string
      required:
      - key
    Odds:
      title: Odds
      description: '`house_edge` has each spot, and `pair` for one hand''s. `exact_edge`
        has it as "n/d".'
      type: object
      properties:
        combinations:
          $ref: '#/components/schemas/Combinations'
        house_edge:
          type: object
          additionalProperties:
            type: number
        exact_edge:
          type: object
          additionalProperties:
            type: string
      required:
      - combinations
      - house_edge
      - exact_edge
    Offer:
      title: Offer
      description: A table, or a tier of the Rummy lobby, that an operator's players
        may play at.
      type: object
      properties:
        id:
          type: string
          format: uuid
        kind:
          enum:
          - table
          - tier
        name:
          type: string
        game:
          type: string
        currencies:
          type: array
          items:
            type: string
        is_open:
          type: boolean
      required:
      - id
      - kind
      - name
      - game
      - currencies
      - is_open
    OpenBettingRequest:
      title: OpenBettingRequest
      type: object
      properties:
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    OpenRequest:
      title: OpenRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    OperatorBacklog:
      title: OperatorBacklog
      description: '`owed` is what its players have yet to get, in minor units by
        currency.'
      type: object
      properties:
        operator:
          type: string
        movements:
          type: integer
          format: int64
        owed:
          type: object
          additionalProperties:
            type: integer
            format: int64
        waiting_since:
          anyOf:
          - type: string
          - type: 'null'
        is_late:
          type: boolean
      required:
      - operator
      - movements
      - owed
      - waiting_since
      - is_late
    OperatorBranding:
      title: OperatorBranding
      description: What is null is the site's. But the site's `frame_origins` are
        only the first operator's.
      type: object
      properties:
        name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        logo:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        colours:
          anyOf:
          - $ref: '#/components/schemas/Colours'
          - type: 'null'
          default: null
        help_links:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/HelpLink'
          - type: 'null'
          default: null
        frame_origins:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          default: null
      required: []
    OperatorChanges:
      title: OperatorChanges
      description: What is left out stays as it is.
      type: object
      properties:
        name:
          type: string
          maxLength: 80
          minLength: 1
        wallet_url:
          type: string
          maxLength: 1000
        public_key:
          type: string
          maxLength: 4000
      required: []
      additionalProperties: false
    OperatorRecord:
      title: OperatorRecord
      description: Only a seamless one has the last three. Its wallet checks our calls
        by `our_public_key`.
      type: object
      properties:
        id:
          type: string
          format: uuid
        code:
          type: string
        name:
          type: string
        wallet_url:
          anyOf:
          - type: string
          - type: 'null'
        public_key:
          anyOf:
          - type: string
          - type: 'null'
        our_public_key:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - code
      - name
      - wallet_url
      - public_key
      - our_public_key
    OperatorsReport:
      title: OperatorsReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/OperatorsRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/OperatorsTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    OperatorsRow:
      title: OperatorsRow
      type: object
      properties:
        operator_id:
          title: Operator id
          type: string
          format: uuid
        name:
          title: Operator
          type: string
        operator:
          title: Code
          type: string
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        transfers:
          title: Transfers
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - operator_id
      - name
      - operator
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - gross_revenue
      - transfers
      - links
    OperatorsTotal:
      title: OperatorsTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        transfers:
          title: Transfers
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - gross_revenue
      - transfers
      - links
    Outbox:
      title: Outbox
      type: object
      properties:
        operators:
          type: array
          items:
            $ref: '#/components/schemas/OperatorBacklog'
      required:
      - operators
    OwnFrame:
      title: OwnFrame
      description: |-
        Each field replaces the one that you have. The first frame has them all.

        `tickets` are those that wait, and any that has stopped waiting since the last frame.
      type: object
      properties:
        wallets:
          type: array
          items:
            $ref: '#/components/schemas/Wallet'
        tickets:
          type: array
          items:
            $ref: '#/components/schemas/RummyTicket'
        turns:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
      required: []
    OwnOperator:
      title: OwnOperator
      type: object
      properties:
        id:
          type: string
          format: uuid
        code:
          type: string
        name:
          type: string
        wallet_url:
          anyOf:
          - type: string
          - type: 'null'
        public_key:
          anyOf:
          - type: string
          - type: 'null'
        our_public_key:
          anyOf:
          - type: string
          - type: 'null'
        games:
          type: array
          items:
            $ref: '#/components/schemas/Offer'
      required:
      - id
      - code
      - name
      - wallet_url
      - public_key
      - our_public_key
      - games
    OwnWager:
      title: OwnWager
      description: It has a `currency` only if that is not the table's own.
      type: object
      properties:
        id:
          type: string
        spot:
          $ref: '#/components/schemas/Spot'
        amount:
          type: integer
          format: int64
        currency:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      - spot
      - amount
    OwnWithdrawalRequest:
      title: OwnWithdrawalRequest
      description: |-
        `changed_at` is when it took its status. It can be cancelled until it is approved.

        `paid_amount` is what has reached the player and stayed there. An amendment changes it, even to
        0, and leaves the `status` alone.
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/WithdrawalStatus'
        amount:
          type: integer
          format: int64
        currency:
          type: string
        requested_at:
          type: string
        changed_at:
          type: string
        can_cancel:
          type: boolean
          default: false
        paid_amount:
          type: integer
          default: 0
          format: int64
      required:
      - id
      - status
      - amount
      - currency
      - requested_at
      - changed_at
    PairDealsReport:
      title: PairDealsReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/PairDealsRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/PairDealsTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    PairDealsRow:
      title: PairDealsRow
      type: object
      properties:
        at:
          title: Time
          type: string
        table_id:
          title: Table id
          type: string
          format: uuid
        table:
          title: Table
          type: string
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        deal_id:
          title: Deal
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        winner:
          title: Won by
          type: string
        reason:
          title: Player's ending
          type: string
        points:
          title: Points
          type: integer
          format: int64
        chips:
          title: Chips to the rival
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - at
      - table_id
      - table
      - match_id
      - deal_id
      - winner
      - reason
      - points
      - chips
      - links
    PairDealsTotal:
      title: PairDealsTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - links
    PasswordChange:
      title: PasswordChange
      type: object
      properties:
        current_password:
          type: string
          maxLength: 256
          minLength: 1
        new_password:
          type: string
          maxLength: 256
          minLength: 1
      required:
      - current_password
      - new_password
      additionalProperties: false
    PasswordChanged:
      title: PasswordChanged
      type: object
      properties:
        tokens_revoked:
          type: integer
          format: int64
      required:
      - tokens_revoked
    PasswordReset:
      title: PasswordReset
      description: It signs them out everywhere, and lifts a lock-out.
      type: object
      properties:
        new_password:
          type: string
          maxLength: 256
          minLength: 1
        reason:
          type: string
          maxLength: 500
      required:
      - new_password
      - reason
      additionalProperties: false
    PauseRequest:
      title: PauseRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    Payment:
      title: Payment
      description: |-
        `id` is also that of its transaction. `undoes` is the payment that it takes back.

        Its `amendments` add to its `amount` and `fee`.
      type: object
      properties:
        id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/PaymentKind'
        provider:
          type: string
        provider_reference:
          type: string
        player:
          type: string
          format: uuid
        amount:
          type: integer
          format: int64
        fee:
          type: integer
          format: int64
        currency:
          type: string
        at:
          type: string
        undoes:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        amendments:
          type: array
          items:
            $ref: '#/components/schemas/PaymentAmendment'
      required:
      - id
      - kind
      - provider
      - provider_reference
      - player
      - amount
      - fee
      - currency
      - at
      - undoes
      - amendments
    PaymentAmendment:
      title: PaymentAmendment
      description: What a booked break added, or if negative took away. `id` is that
        of its transaction.
      type: object
      properties:
        id:
          type: string
          format: uuid
        amount:
          type: integer
          format: int64
        fee:
          type: integer
          format: int64
        at:
          type: string
      required:
      - id
      - amount
      - fee
      - at
    PaymentKind:
      title: PaymentKind
      enum:
      - chargeback
      - deposit
      - fee
      - fee_refund
      - return
      - reversal
      - settlement
      - top_up
      - withdrawal
    Payout:
      title: Payout
      description: '`win` is before commission. `paid` is all that reaches the wallet,
        the stake included.'
      type: object
      properties:
        wager_id:
          type: string
        player:
          type: string
        spot:
          $ref: '#/components/schemas/Spot'
        amount:
          type: integer
          format: int64
        status:
          $ref: '#/components/schemas/WagerStatus'
        win:
          type: integer
          format: int64
        commission:
          type: integer
          format: int64
        paid:
          type: integer
          format: int64
        currency:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - wager_id
      - player
      - spot
      - amount
      - status
      - win
      - commission
      - paid
    PlaceWagersRequest:
      title: PlaceWagersRequest
      type: object
      properties:
        deal_id:
          type: string
          maxLength: 64
          minLength: 1
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/Stake'
          maxItems: 20
          minItems: 1
        currency:
          anyOf:
          - examples:
            - USD
            type: string
            maxLength: 8
          - type: 'null'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required:
      - deal_id
      - wagers
      additionalProperties: false
    PlayerChangeItem:
      title: PlayerChangeItem
      type: object
      properties:
        id:
          type: string
          format: uuid
        place:
          type: integer
          format: int64
        type:
          type: string
        at:
          type: string
        data:
          $ref: '#/components/schemas/FeedPlayerChange'
      required:
      - id
      - place
      - type
      - at
      - data
    PlayerDaysReport:
      title: PlayerDaysReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/PlayerDaysRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/PlayerDaysTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    PlayerDaysRow:
      title: PlayerDaysRow
      type: object
      properties:
        day:
          title: Day
          type: string
          format: date
        player_id:
          title: Player id
          type: string
          format: uuid
        player:
          title: Player
          type: string
        currency:
          title: Currency
          type: string
        opening:
          title: Opening
          type: integer
          format: int64
        deposits:
          title: Deposits
          type: integer
          format: int64
        withdrawals:
          title: Withdrawals
          type: integer
          format: int64
        staked:
          title: Staked
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission_paid:
          title: Commission
          type: integer
          format: int64
        adjustments:
          title: Adjustments
          type: integer
          format: int64
        closing:
          title: Closing
          type: integer
          format: int64
        net_result:
          title: Net result
          type: integer
          format: int64
        chargebacks:
          title: Chargebacks
          type: integer
          format: int64
        transfers:
          title: Transfers
          type: integer
          format: int64
        imported:
          title: Imported
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - day
      - player_id
      - player
      - currency
      - opening
      - deposits
      - withdrawals
      - staked
      - payouts
      - commission_paid
      - adjustments
      - closing
      - net_result
      - chargebacks
      - transfers
      - imported
      - links
    PlayerDaysTotal:
      title: PlayerDaysTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        deposits:
          title: Deposits
          type: integer
          format: int64
        withdrawals:
          title: Withdrawals
          type: integer
          format: int64
        staked:
          title: Staked
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission_paid:
          title: Commission
          type: integer
          format: int64
        adjustments:
          title: Adjustments
          type: integer
          format: int64
        net_result:
          title: Net result
          type: integer
          format: int64
        chargebacks:
          title: Chargebacks
          type: integer
          format: int64
        transfers:
          title: Transfers
          type: integer
          format: int64
        imported:
          title: Imported
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - deposits
      - withdrawals
      - staked
      - payouts
      - commission_paid
      - adjustments
      - net_result
      - chargebacks
      - transfers
      - imported
      - links
    PlayerDropped:
      title: PlayerDropped
      description: '`automatic`: the system dropped an absent player.'
      type: object
      properties:
        type:
          enum:
          - player_dropped
        match_id:
          type: string
        deal_id:
          type: string
        player:
          type: string
        points:
          type: integer
          format: int64
        automatic:
          type: boolean
      required:
      - type
      - match_id
      - deal_id
      - player
      - points
      - automatic
    PlayerImport:
      title: PlayerImport
      description: |-
        `status` is checking, unchecked, faulty, ready, waiting, importing, stopped, imported or
        dropped. `summary` is null until the file has been read, and `file` once it has been deleted.
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          type: string
        operator:
          type: string
        file_name:
          type: string
        file_digest:
          type: string
        uploaded_by:
          type: string
          format: uuid
        uploaded_at:
          type: string
        approval:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        imported_at:
          anyOf:
          - type: string
          - type: 'null'
        summary:
          anyOf:
          - $ref: '#/components/schemas/ImportSummary'
          - type: 'null'
        file:
          anyOf:
          - $ref: '#/components/schemas/KeptFile'
          - type: 'null'
      required:
      - id
      - status
      - operator
      - file_name
      - file_digest
      - uploaded_by
      - uploaded_at
      - approval
      - imported_at
      - summary
      - file
    PlayerName:
      title: PlayerName
      description: |-
        A detail is null if it is unknown. A player who was given no `username` has a made-up one.

        `age_vouched_by` is whoever registered them with no date of birth.
      type: object
      properties:
        id:
          type: string
          format: uuid
        username:
          type: string
        display_name:
          type: string
        external_id:
          anyOf:
          - type: string
          - type: 'null'
        email:
          anyOf:
          - type: string
          - type: 'null'
        country:
          anyOf:
          - type: string
          - type: 'null'
        date_of_birth:
          anyOf:
          - type: string
            format: date
          - type: 'null'
        status:
          $ref: '#/components/schemas/PlayerStatus'
        verification:
          $ref: '#/components/schemas/Verification'
        registered_at:
          type: string
        closed_at:
          anyOf:
          - type: string
          - type: 'null'
        wallets:
          type: array
          items:
            $ref: '#/components/schemas/Wallet'
        exclusion:
          anyOf:
          - $ref: '#/components/schemas/RunningExclusion'
          - type: 'null'
        age_vouched_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        operator:
          type: string
          default: operator
        is_test:
          type: boolean
          default: false
      required:
      - id
      - username
      - display_name
      - external_id
      - email
      - country
      - date_of_birth
      - status
      - verification
      - registered_at
      - closed_at
      - wallets
      - exclusion
    PlayerNote:
      title: PlayerNote
      type: object
      properties:
        id:
          type: string
          format: uuid
        player:
          type: string
          format: uuid
        author:
          type: string
          format: uuid
        at:
          type: string
        text:
          type: string
      required:
      - id
      - player
      - author
      - at
      - text
    PlayerStatus:
      title: PlayerStatus
      enum:
      - active
      - closed
      - erased
      - suspended
    Preview:
      title: Preview
      description: See the totals of the cards so far, and who draws next. Changes
        nothing.
      type: object
      properties:
        cards:
          description: In the order that they left the shoe.
          type: array
          items:
            examples:
            - AS
            type: string
            maxLength: 16
          maxItems: 52
      required:
      - cards
      additionalProperties: false
    Problem:
      title: Problem
      description: '`figures` are the facts in `detail`, by name. Money there is `{amount,
        currency}`.'
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
        attr:
          anyOf:
          - type: string
          - type: 'null'
        figures:
          type: object
          default: {}
      required:
      - code
      - detail
      - attr
    Profile:
      title: Profile
      description: If it `is_seamless`, the balances are those that the player's operator
        keeps.
      type: object
      properties:
        id:
          type: string
          format: uuid
        username:
          type: string
        wallets:
          type: array
          items:
            $ref: '#/components/schemas/Wallet'
        suspended:
          type: boolean
        exclusion:
          anyOf:
          - $ref: '#/components/schemas/RunningExclusion'
          - type: 'null'
        display_name:
          type: string
          default: ''
        verification:
          $ref: '#/components/schemas/Verification'
          default: unverified
        is_test:
          type: boolean
          default: false
        is_seamless:
          type: boolean
          default: false
        operator:
          type: string
          default: operator
      required:
      - id
      - username
      - wallets
      - suspended
      - exclusion
    Proof:
      title: Proof
      description: The secret comes once its cards are retired, and only to those
        who may see them.
      type: object
      properties:
        commitment:
          type: string
        seeds:
          type: array
          items:
            type: string
        secret:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - commitment
      - seeds
      - secret
    Provider:
      title: Provider
      type: object
      properties:
        id:
          type: string
          format: uuid
        code:
          type: string
        name:
          type: string
      required:
      - id
      - code
      - name
    ProviderBalance:
      title: ProviderBalance
      description: '`owed` is negative if the house owes the provider. `fees` are
        all that it has charged.'
      type: object
      properties:
        currency:
          type: string
        owed:
          type: integer
          format: int64
        fees:
          type: integer
          format: int64
        latest:
          anyOf:
          - $ref: '#/components/schemas/StatedBalance'
          - type: 'null'
      required:
      - currency
      - owed
      - fees
      - latest
    ProviderBalances:
      title: ProviderBalances
      type: object
      properties:
        balances:
          type: array
          items:
            $ref: '#/components/schemas/ProviderBalance'
      required:
      - balances
    ProviderStatement:
      title: ProviderStatement
      description: |-
        `notes` say what was left out of the file. One that is withdrawn counts for nothing.

        `closing_balances` has, by currency, what the file says that the provider holds at its end.
      type: object
      properties:
        id:
          type: string
          format: uuid
        provider:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        file_name:
          type: string
        line_count:
          type: integer
          format: int64
        match_count:
          type: integer
          format: int64
        break_count:
          type: integer
          format: int64
        open_break_count:
          type: integer
          format: int64
        notes:
          type: array
          items:
            type: string
        closing_balances:
          type: object
          additionalProperties:
            type: integer
            format: int64
        by:
          type: string
          format: uuid
        at:
          type: string
        withdrawn_at:
          anyOf:
          - type: string
          - type: 'null'
        withdrawn_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        withdrawn_because:
          type: string
        replaced_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
      required:
      - id
      - provider
      - first_day
      - last_day
      - file_name
      - line_count
      - match_count
      - break_count
      - open_break_count
      - notes
      - closing_balances
      - by
      - at
      - withdrawn_at
      - withdrawn_by
      - withdrawn_because
      - replaced_by
    ProvidersReport:
      title: ProvidersReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ProvidersRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/ProvidersTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    ProvidersRow:
      title: ProvidersRow
      type: object
      properties:
        account_id:
          title: Account id
          type: integer
          format: int64
        account:
          title: Account code
          type: string
        account_kind:
          title: Account
          type: string
        owner:
          title: Of
          anyOf:
          - type: string
          - type: 'null'
        currency:
          title: Currency
          type: string
        opening:
          title: Opening
          type: integer
          format: int64
        cleared_deposits:
          title: Deposits
          type: integer
          format: int64
        cleared_withdrawals:
          title: Withdrawals
          type: integer
          format: int64
        cleared_chargebacks:
          title: Chargebacks
          type: integer
          format: int64
        fees:
          title: Fees
          type: integer
          format: int64
        closing:
          title: Closing
          type: integer
          format: int64
        settled:
          title: Settled
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - account_id
      - account
      - account_kind
      - owner
      - currency
      - opening
      - cleared_deposits
      - cleared_withdrawals
      - cleared_chargebacks
      - fees
      - closing
      - settled
      - links
    ProvidersTotal:
      title: ProvidersTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        cleared_deposits:
          title: Deposits
          type: integer
          format: int64
        cleared_withdrawals:
          title: Withdrawals
          type: integer
          format: int64
        cleared_chargebacks:
          title: Chargebacks
          type: integer
          format: int64
        fees:
          title: Fees
          type: integer
          format: int64
        settled:
          title: Settled
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - cleared_deposits
      - cleared_withdrawals
      - cleared_chargebacks
      - fees
      - settled
      - links
    PublicKey:
      title: PublicKey
      type: object
      properties:
        algorithm:
          type: string
        public_key:
          type: string
      required:
      - algorithm
      - public_key
    Receipt:
      title: Receipt
      description: '`repaid` went to the player''s debt, and `balance` is what the
        wallet holds now.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        player:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/TransactionKind'
        amount:
          type: integer
          format: int64
        currency:
          type: string
        reference:
          type: string
        balance:
          type: integer
          format: int64
        repaid:
          type: integer
          format: int64
      required:
      - id
      - player
      - kind
      - amount
      - currency
      - reference
      - balance
      - repaid
    ReceiptItem:
      title: ReceiptItem
      description: |-
        One event. `proof` is a C2SP tlog-proof of `leaf`.

        It is opened by `salt` and `payload`, or, if it holds other players' money too, by `parts`.
      type: object
      properties:
        leaf:
          type: string
          contentEncoding: base64
        proof:
          type: string
        link:
          $ref: '#/components/schemas/Link'
        salt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        payload:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        parts:
          type: array
          items:
            $ref: '#/components/schemas/ReceiptPart'
          default: []
      required:
      - leaf
      - proof
      - link
    ReceiptMove:
      title: ReceiptMove
      description: An event during a deal, proved by the chain of links. Only the
        deal's own are opened.
      type: object
      properties:
        link:
          $ref: '#/components/schemas/Link'
        salt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        payload:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - link
    ReceiptPart:
      title: ReceiptPart
      description: '`hashes` prove it to be number `index`, from 0, of the event''s
        `count` parts.'
      type: object
      properties:
        index:
          type: integer
          format: int64
        count:
          type: integer
          format: int64
        salt:
          type: string
        text:
          type: string
        hashes:
          type: array
          items:
            type: string
            contentEncoding: base64
      required:
      - index
      - count
      - salt
      - text
      - hashes
    ReconciliationStage:
      title: ReconciliationStage
      enum:
      - compared
      - faulty
      - reading
    RecordChange:
      title: RecordChange
      description: What is left out stays as it is, and null removes any detail but
        a date of birth.
      type: object
      properties:
        external_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
        display_name:
          anyOf:
          - type: string
            maxLength: 60
          - type: 'null'
        email:
          anyOf:
          - type: string
            maxLength: 254
          - type: 'null'
        country:
          anyOf:
          - examples:
            - IN
            type: string
            maxLength: 2
          - type: 'null'
        date_of_birth:
          anyOf:
          - type: string
            format: date
          - type: 'null'
        verification:
          $ref: '#/components/schemas/Verification'
        reason:
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    ReenteredPayout:
      title: ReenteredPayout
      description: A `withdrawal` is only asked for again. Record next that it was
        sent.
      type: object
      properties:
        player:
          type: string
          format: uuid
        amount:
          type: integer
          format: int64
        currency:
          type: string
        withdrawal:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
      required:
      - player
      - amount
      - currency
      - withdrawal
    Registration:
      title: Registration
      description: '`countries` is there if a new player must give theirs, and has
        every code.'
      type: object
      properties:
        open:
          type: boolean
        countries:
          type: array
          items:
            type: string
      required:
      - open
    RemovedWebhook:
      title: RemovedWebhook
      type: object
      properties:
        id:
          type: string
          format: uuid
      required:
      - id
    RenameRequest:
      title: RenameRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
        name:
          type: string
          maxLength: 80
          minLength: 1
      required:
      - name
      additionalProperties: false
    Repayment:
      title: Repayment
      description: The part of a correction in the player's favour that went to their
        debt.
      type: object
      properties:
        player:
          type: string
        amount:
          type: integer
          format: int64
        currency:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - player
      - amount
    ReserveRequest:
      title: ReserveRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
        operators:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 1000
      required:
      - operators
      additionalProperties: false
    Restore:
      title: Restore
      description: What was recorded from `back_to` to `noticed_at` is lost. Play
        waits for `confirmed_at`.
      type: object
      properties:
        id:
          type: integer
          format: int64
        cause:
          type: string
        back_to:
          type: string
        noticed_at:
          type: string
        confirmed_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - cause
      - back_to
      - noticed_at
      - confirmed_at
    RestoreConfirmation:
      title: RestoreConfirmation
      description: |-
        `through` is the id of the newest of `restores` that you have read. The others must be true.

        They vouch that this is the only live site, and that what was lost has been entered again.
      type: object
      properties:
        through:
          type: integer
          format: int64
        only_site:
          type: boolean
        entered:
          type: boolean
      required:
      - through
      - only_site
      - entered
      additionalProperties: false
    RestoreItem:
      title: RestoreItem
      type: object
      properties:
        id:
          type: string
          format: uuid
        place:
          type: integer
          format: int64
        type:
          type: string
        at:
          type: string
        data:
          $ref: '#/components/schemas/FeedRestore'
      required:
      - id
      - place
      - type
      - at
      - data
    Result:
      title: Result
      type: object
      properties:
        winner:
          $ref: '#/components/schemas/Winner'
        player:
          $ref: '#/components/schemas/BaccaratHand'
        banker:
          $ref: '#/components/schemas/BaccaratHand'
        cards:
          type: array
          items:
            type: string
        place:
          $ref: '#/components/schemas/games.baccarat.results.Place'
      required:
      - winner
      - player
      - banker
      - cards
      - place
    ResumeRequest:
      title: ResumeRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    Revenue:
      title: Revenue
      type: object
      properties:
        currency:
          type: string
        game:
          type: string
        turnover:
          type: integer
          format: int64
        payouts:
          type: integer
          format: int64
        commission:
          type: integer
          format: int64
        rake:
          type: integer
          format: int64
        gross_revenue:
          type: integer
          format: int64
      required:
      - currency
      - game
      - turnover
      - payouts
      - commission
      - rake
      - gross_revenue
    RoadCell:
      title: RoadCell
      description: Column, row, winner and the ties that followed.
      type: array
      prefixItems:
      - type: integer
        format: int64
      - type: integer
        format: int64
      - $ref: '#/components/schemas/Winner'
      - type: integer
        format: int64
      minItems: 4
    RolesChange:
      title: RolesChange
      description: '`roles` take the place of all that the member holds.'
      type: object
      properties:
        roles:
          description: Any of manager, dealer, cashier, auditor, administrator.
          type: array
          items:
            type: string
        reason:
          type: string
          maxLength: 500
      required:
      - roles
      - reason
      additionalProperties: false
    RowError:
      title: RowError
      description: '`row` is as a spreadsheet numbers it. `remedy` names the kind
        of choice that settles it.'
      type: object
      properties:
        row:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        column:
          anyOf:
          - type: string
          - type: 'null'
        detail:
          type: string
        remedy:
          type: string
      required:
      - row
      - column
      - detail
      - remedy
    RulesChanged:
      title: RulesChanged
      type: object
      properties:
        type:
          enum:
          - rules_changed
        before:
          type: object
        after:
          type: object
        reason:
          type: string
      required:
      - type
      - before
      - after
      - reason
    RulesChangedEvent:
      title: RulesChangedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - rules_changed
        at:
          type: string
        data:
          $ref: '#/components/schemas/RulesChanged'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyCardDiscardedEvent:
      title: RummyCardDiscardedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - card_discarded
        at:
          type: string
        data:
          $ref: '#/components/schemas/CardDiscarded'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyCardDrawnEvent:
      title: RummyCardDrawnEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - card_drawn
        at:
          type: string
        data:
          $ref: '#/components/schemas/CardDrawn'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyDeal:
      title: RummyDeal
      description: Only staff get `dealer`. It is null where the server dealt.
      type: object
      properties:
        id:
          type: string
          format: uuid
        table:
          type: string
          format: uuid
        game:
          enum:
          - rummy
        currency:
          type: string
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        number:
          type: integer
          format: int64
        status:
          $ref: '#/components/schemas/DealStatus'
        rules:
          $ref: '#/components/schemas/RummyRules'
        players:
          type: array
          items:
            type: string
            format: uuid
        started_at:
          type: string
        ended_at:
          anyOf:
          - type: string
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/RummyDealResult'
          - type: 'null'
        cards:
          anyOf:
          - $ref: '#/components/schemas/RummyDealCards'
          - type: 'null'
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/Wager'
        proof:
          anyOf:
          - $ref: '#/components/schemas/Proof'
          - type: 'null'
        dealer:
          anyOf:
          - $ref: '#/components/schemas/Dealer'
          - type: 'null'
      required:
      - id
      - table
      - game
      - currency
      - match_id
      - number
      - status
      - rules
      - players
      - started_at
      - ended_at
      - result
      - cards
      - wagers
      - proof
    RummyDealAbandonedEvent:
      title: RummyDealAbandonedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - deal_abandoned
        at:
          type: string
        data:
          $ref: '#/components/schemas/DealAbandoned'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyDealCards:
      title: RummyDealCards
      type: object
      properties:
        wild_rank:
          type: string
        cut_card:
          type: string
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ShownHand'
      required:
      - wild_rank
      - cut_card
      - hands
    RummyDealResult:
      title: RummyDealResult
      description: What everyone may know of a deal. Only a finished one has a winner
        and scores.
      type: object
      properties:
        id:
          type: string
        number:
          type: integer
          format: int64
        tiebreaker:
          type: boolean
        status:
          $ref: '#/components/schemas/DealStatus'
        wild_rank:
          type: string
        cut_card:
          type: string
        winner:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        ending:
          anyOf:
          - $ref: '#/components/schemas/DealEnding'
          - type: 'null'
          default: null
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
          default: []
      required:
      - id
      - number
      - tiebreaker
      - status
      - wild_rank
      - cut_card
    RummyDealScoredEvent:
      title: RummyDealScoredEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - deal_scored
        at:
          type: string
        data:
          $ref: '#/components/schemas/DealScored'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyDeckReshuffledEvent:
      title: RummyDeckReshuffledEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - deck_reshuffled
        at:
          type: string
        data:
          $ref: '#/components/schemas/DeckReshuffled'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyFeeRefundedEvent:
      title: RummyFeeRefundedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - fee_refunded
        at:
          type: string
        data:
          $ref: '#/components/schemas/FeeRefunded'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyGlance:
      title: RummyGlance
      description: What a lobby draws.
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/RummyPhase'
        rules:
          $ref: '#/components/schemas/RummyRules'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seated'
      required:
      - phase
      - rules
      - seats
    RummyHandDeclaredEvent:
      title: RummyHandDeclaredEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - hand_declared
        at:
          type: string
        data:
          $ref: '#/components/schemas/HandDeclared'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyHandsDealtEvent:
      title: RummyHandsDealtEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - hands_dealt
        at:
          type: string
        data:
          $ref: '#/components/schemas/HandsDealt'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyInvitation:
      title: RummyInvitation
      type: object
      properties:
        code:
          type: string
        tier_id:
          type: string
          format: uuid
        expires_at:
          type: string
      required:
      - code
      - tier_id
      - expires_at
    RummyLobbyTable:
      title: RummyLobbyTable
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        game:
          enum:
          - rummy
        currency:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        stake:
          type: integer
          format: int64
        free_seats:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        state:
          $ref: '#/components/schemas/RummyGlance'
      required:
      - id
      - name
      - game
      - currency
      - status
      - stake
      - free_seats
      - state
    RummyMatch:
      title: RummyMatch
      description: The game's own summary is merged into these fields. `wagers` are
        the caller's.
      type: object
      properties:
        id:
          type: string
        table:
          type: string
          format: uuid
        game:
          enum:
          - rummy
        currency:
          type: string
        status:
          $ref: '#/components/schemas/MatchStatus'
        rules:
          $ref: '#/components/schemas/RummyRules'
        started_at:
          type: string
        ended_at:
          anyOf:
          - type: string
          - type: 'null'
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/Wager'
        winner:
          anyOf:
          - type: string
          - type: 'null'
        winner_name:
          anyOf:
          - type: string
          - type: 'null'
        prize:
          type: integer
          format: int64
        rake:
          type: integer
          format: int64
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        deals:
          type: array
          items:
            $ref: '#/components/schemas/RummyDealResult'
        void_cause:
          anyOf:
          - $ref: '#/components/schemas/CallOffCause'
          - type: 'null'
        void_reason:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - table
      - game
      - currency
      - status
      - rules
      - started_at
      - ended_at
      - wagers
      - winner
      - winner_name
      - prize
      - rake
      - standings
      - deals
      - void_cause
      - void_reason
    RummyMatchFinishedEvent:
      title: RummyMatchFinishedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - match_finished
        at:
          type: string
        data:
          $ref: '#/components/schemas/MatchFinished'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyMatchOpenedEvent:
      title: RummyMatchOpenedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - match_opened
        at:
          type: string
        data:
          $ref: '#/components/schemas/MatchOpened'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyMatchStartedEvent:
      title: RummyMatchStartedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - match_started
        at:
          type: string
        data:
          $ref: '#/components/schemas/MatchStarted'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyMatchSummary:
      title: RummyMatchSummary
      description: |-
        `prize` and `rake` are what was paid, so 0 until the match has a winner.

        `void_reason` is what the manager wrote, if one voided it.
      type: object
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/MatchStatus'
        winner:
          anyOf:
          - type: string
          - type: 'null'
        winner_name:
          anyOf:
          - type: string
          - type: 'null'
        prize:
          type: integer
          format: int64
        rake:
          type: integer
          format: int64
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        deals:
          type: array
          items:
            $ref: '#/components/schemas/RummyDealResult'
        void_cause:
          anyOf:
          - $ref: '#/components/schemas/CallOffCause'
          - type: 'null'
        void_reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      - status
      - winner
      - winner_name
      - prize
      - rake
      - standings
      - deals
      - void_cause
    RummyMatchVoidedEvent:
      title: RummyMatchVoidedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - match_voided
        at:
          type: string
        data:
          $ref: '#/components/schemas/MatchVoided'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyPhase:
      title: RummyPhase
      enum:
      - before_tiebreaker
      - between_deals
      - playing
      - waiting
    RummyPlayerDroppedEvent:
      title: RummyPlayerDroppedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - player_dropped
        at:
          type: string
        data:
          $ref: '#/components/schemas/PlayerDropped'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyRules:
      title: RummyRules
      description: A Deals Rummy table's settings. A match keeps those in force at
        its first join.
      type: object
      properties:
        seats:
          title: Seats
          description: A match starts when every seat is taken. The default is `2`.
          type: integer
          minimum: 2
          maximum: 6
          format: int64
        deals:
          title: Deals
          description: Deals in a match. Each player starts with 80 chips per deal.
            The default is `2`.
          type: integer
          minimum: 1
          maximum: 6
          format: int64
        entry_fee:
          title: Entry fee
          description: Held from each player on joining. 0 makes a free table. The
            default is `1000`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
        rake_bp:
          title: Rake (basis points)
          description: The house's share of the fees, rounded down. 1000 is 10%. The
            default is `1000`.
          type: integer
          minimum: 0
          maximum: 10000
          format: int64
        wait_seconds:
          title: Wait for players (seconds)
          description: A match that is not full this long after its first join is
            refunded. The default is `600`.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        turn_seconds:
          title: Turn (seconds)
          description: The time to draw and then discard or declare. The default is
            `30`.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        pause_seconds:
          title: Pause between deals (seconds)
          description: The time from the end of one deal to the start of the next.
            The default is `5`.
          type: integer
          minimum: 0
          maximum: 86400
          format: int64
        tiebreak_seconds:
          title: Pause before a tiebreaker (seconds)
          description: The time from a tie for the most chips to the deal that breaks
            it. The default is `10`.
          type: integer
          minimum: 1
          maximum: 86400
          format: int64
        max_turns:
          title: Most turns in a deal
          description: After this many turns, the hand with the fewest points wins
            the deal. The default is `300`.
          type: integer
          minimum: 1
          maximum: 10000
          format: int64
      required: []
      additionalProperties: false
    RummySeatSeededEvent:
      title: RummySeatSeededEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - seat_seeded
        at:
          type: string
        data:
          $ref: '#/components/schemas/SeatSeeded'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummySeatTakenEvent:
      title: RummySeatTakenEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - seat_taken
        at:
          type: string
        data:
          $ref: '#/components/schemas/SeatTaken'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummySeparation:
      title: RummySeparation
      description: Two players who are never seated together. Unless `by_staff`, a
        report flags them.
      type: object
      properties:
        id:
          type: string
          format: uuid
        players:
          type: array
          items:
            type: string
            format: uuid
        by_staff:
          type: boolean
        since:
          type: string
      required:
      - id
      - players
      - by_staff
      - since
    RummyTable:
      title: RummyTable
      description: |-
        `rules` and `house_edge` are of the next shoe or match; `state` has those in force.

        `hands` is only in a past moment of a deal whose cards the caller may see today.
        Only staff get `operators`, which are those that the table is kept to.
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        game:
          enum:
          - rummy
        currency:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        rules:
          $ref: '#/components/schemas/RummyRules'
        house_edge:
          type: object
          additionalProperties:
            type: number
        stake:
          type: integer
          format: int64
        free_seats:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        version:
          type: integer
          format: int64
        server_time:
          type: string
        deadline:
          anyOf:
          - type: string
          - type: 'null'
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        last_deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        last_match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        next_commitment:
          type: string
        next_commitments:
          type: array
          items:
            type: string
        state:
          $ref: '#/components/schemas/RummyView'
        legal_actions:
          type: array
          items:
            type: string
        tier_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        hands:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
        operators:
          type: array
          items:
            type: string
      required:
      - id
      - name
      - game
      - currency
      - status
      - rules
      - house_edge
      - stake
      - free_seats
      - version
      - server_time
      - deadline
      - deal_id
      - match_id
      - last_deal_id
      - last_match_id
      - next_commitment
      - next_commitments
      - state
      - legal_actions
    RummyTicket:
      title: RummyTicket
      description: '`table_id` and `match_id` are set once it is matched.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/TicketStatus'
        table_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        tier_id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/TicketKind'
        fee:
          type: integer
          format: int64
        currency:
          type: string
        will_seed:
          type: boolean
        created_at:
          type: string
        expires_at:
          type: string
        ended_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - status
      - table_id
      - match_id
      - tier_id
      - kind
      - fee
      - currency
      - will_seed
      - created_at
      - expires_at
      - ended_at
    RummyTiebreakScheduledEvent:
      title: RummyTiebreakScheduledEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - tiebreak_scheduled
        at:
          type: string
        data:
          $ref: '#/components/schemas/TiebreakScheduled'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyTier:
      title: RummyTier
      description: 'It does not say who is waiting, nor how many: colluders could
        time their tickets by that.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        currency:
          type: string
        rules:
          $ref: '#/components/schemas/RummyRules'
        is_open:
          type: boolean
        invitations:
          type: boolean
        short_handed_seconds:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        min_seats:
          type: integer
          format: int64
        operators:
          type: array
          items:
            type: string
      required:
      - id
      - name
      - currency
      - rules
      - is_open
      - invitations
      - short_handed_seconds
      - min_seats
    RummyTurnMissedEvent:
      title: RummyTurnMissedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - turn_missed
        at:
          type: string
        data:
          $ref: '#/components/schemas/TurnMissed'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    RummyView:
      title: RummyView
      description: |-
        `hand`, `drawn_card` and `drop_points` are the caller's own. The rest is public.

        `has_drawn` and `can_draw_open` are about the player on `turn`. Between deals, `deal_number`
        is that of the last one played. A started match has `commitments`, one for each deal in order
        and then one for a tiebreaker, and `seeds`, which go into them all. `open_deck` is bottom first,
        so `open_card` is its last.
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/RummyPhase'
        rules:
          $ref: '#/components/schemas/RummyRules'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        deal_number:
          type: integer
          format: int64
        tiebreaker:
          type: boolean
        wild_rank:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        cut_card:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        open_card:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        open_deck:
          type: array
          items:
            type: string
          default: []
        can_draw_open:
          type: boolean
          default: false
        closed_count:
          type: integer
          default: 0
          format: int64
        turn:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        turn_number:
          type: integer
          default: 0
          format: int64
        has_drawn:
          type: boolean
          default: false
        hand:
          type: array
          items:
            type: string
          default: []
        drawn_card:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        drop_points:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        match:
          anyOf:
          - $ref: '#/components/schemas/RummyMatchSummary'
          - type: 'null'
        last_deal:
          anyOf:
          - $ref: '#/components/schemas/RummyDealResult'
          - type: 'null'
        last_match:
          anyOf:
          - $ref: '#/components/schemas/RummyMatchSummary'
          - type: 'null'
        commitments:
          type: array
          items:
            type: string
          default: []
        seeds:
          type: array
          items:
            type: string
          default: []
      required:
      - phase
      - rules
      - seats
      - deal_number
      - tiebreaker
      - match
      - last_deal
      - last_match
    RunningExclusion:
      title: RunningExclusion
      description: |-
        `ends_at` is null if it never ends. One that is `shared` came from a linked account.

        That is never said of an account at another operator.
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/ExclusionKind'
        set_by:
          $ref: '#/components/schemas/SetBy'
        started_at:
          type: string
        ends_at:
          anyOf:
          - type: string
          - type: 'null'
        shared:
          type: boolean
          default: false
      required:
      - kind
      - set_by
      - started_at
      - ends_at
    Sample:
      title: Sample
      description: |-
        `population` is how many deals might have been drawn. `deals` are in order of their lots.

        `left_out` is how many more began on those days, and had not ended by the checkpoint.
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        checkpoint:
          type: string
        seed:
          type: string
        population:
          type: integer
          format: int64
        left_out:
          type: integer
          format: int64
        deals:
          type: array
          items:
            $ref: '#/components/schemas/SampledDeal'
      required:
      - first_day
      - last_day
      - checkpoint
      - seed
      - population
      - left_out
      - deals
    SampledDeal:
      title: SampledDeal
      description: A match's deal has the match's wagers. `proof` is null for a physical
        shoe.
      type: object
      properties:
        id:
          type: string
          format: uuid
        lot:
          type: string
        verdict:
          $ref: '#/components/schemas/DealVerdict'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        notes:
          type: array
          items:
            type: string
        game:
          type: string
        cards:
          description: Each hand as the deal ended.
          type: object
          additionalProperties:
            type: array
            items:
              type: string
        result:
          type: string
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/SampledWager'
        transactions:
          type: array
          items:
            $ref: '#/components/schemas/TransactionRecord'
        proof:
          anyOf:
          - $ref: '#/components/schemas/Proof'
          - type: 'null'
        rows_proved:
          description: Events and transactions found in the log.
          type: integer
          format: int64
        links:
          type: object
          additionalProperties:
            type: string
      required:
      - id
      - lot
      - verdict
      - findings
      - notes
      - game
      - cards
      - result
      - wagers
      - transactions
      - proof
      - rows_proved
      - links
    SampledWager:
      title: SampledWager
      description: '`posted` is what its `transactions` did to its player''s accounts,
        in all.'
      type: object
      properties:
        wager:
          $ref: '#/components/schemas/Wager'
        posted:
          type: integer
          format: int64
        transactions:
          type: array
          items:
            type: string
        receipt:
          anyOf:
          - type: string
          - type: 'null'
        is_test:
          description: Whether its player is a test account.
          type: boolean
      required:
      - wager
      - posted
      - transactions
      - receipt
      - is_test
    Score:
      title: Score
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        points:
          type: integer
          format: int64
        reason:
          $ref: '#/components/schemas/ScoreReason'
      required:
      - player
      - name
      - points
      - reason
    ScoreReason:
      title: ScoreReason
      enum:
      - auto_dropped
      - dropped
      - hand
      - won
      - wrong_declaration
    Scoreboards:
      title: Scoreboards
      type: object
      properties:
        bead_plate:
          $ref: '#/components/schemas/BeadPlate'
        big_road:
          $ref: '#/components/schemas/BigRoad'
        big_eye_boy:
          $ref: '#/components/schemas/DerivedRoad'
        small_road:
          $ref: '#/components/schemas/DerivedRoad'
        cockroach_pig:
          $ref: '#/components/schemas/DerivedRoad'
      required:
      - bead_plate
      - big_road
      - big_eye_boy
      - small_road
      - cockroach_pig
    SeatSeeded:
      title: SeatSeeded
      description: '`commitment` is the first of those that the player had been shown.'
      type: object
      properties:
        type:
          enum:
          - seat_seeded
        match_id:
          type: string
        player:
          type: string
        client_seed:
          type: string
        commitment:
          type: string
      required:
      - type
      - match_id
      - player
      - client_seed
      - commitment
    SeatTaken:
      title: SeatTaken
      description: '`by_ticket`: the fee comes from the ticket whose id is `wager_id`,
        and not from a wallet.'
      type: object
      properties:
        type:
          enum:
          - seat_taken
        match_id:
          type: string
        wager_id:
          type: string
        player:
          type: string
        name:
          type: string
        fee:
          type: integer
          format: int64
        client_seed:
          anyOf:
          - type: string
          - type: 'null'
        by_ticket:
          type: boolean
          default: false
        will_seed:
          type: boolean
          default: false
      required:
      - type
      - match_id
      - wager_id
      - player
      - name
      - fee
      - client_seed
    SeatView:
      title: SeatView
      description: '`out_because` and `points` are set for a player who has gone out
        of the running deal.'
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        chips:
          type: integer
          format: int64
        missed_turns:
          type: integer
          default: 0
          format: int64
        in_deal:
          type: boolean
          default: false
        out_because:
          anyOf:
          - $ref: '#/components/schemas/ScoreReason'
          - type: 'null'
          default: null
        points:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
      required:
      - player
      - name
      - chips
    Seated:
      title: Seated
      type: object
      properties:
        player:
          type: string
        name:
          type: string
      required:
      - player
      - name
    SeedAdded:
      title: SeedAdded
      type: object
      properties:
        type:
          enum:
          - seed_added
        player:
          type: string
        seed:
          type: string
      required:
      - type
      - player
      - seed
    SeedAddedEvent:
      title: SeedAddedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - seed_added
        at:
          type: string
        data:
          $ref: '#/components/schemas/SeedAdded'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    SeedSeatRequest:
      title: SeedSeatRequest
      type: object
      properties:
        client_seed:
          type: string
          maxLength: 128
          minLength: 1
        commitment:
          type: string
          maxLength: 64
          minLength: 1
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required:
      - client_seed
      - commitment
      additionalProperties: false
    SeparationLifting:
      title: SeparationLifting
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    Session:
      title: Session
      description: '`id` is the user''s.'
      type: object
      properties:
        token:
          type: string
        expires_at:
          type: string
        id:
          type: string
          format: uuid
        username:
          type: string
      required:
      - token
      - expires_at
      - id
      - username
    SetBy:
      title: SetBy
      enum:
      - player
      - staff
    SettlementDirection:
      title: SettlementDirection
      enum:
      - from_bank
      - to_bank
    SettlingOutside:
      title: SettlingOutside
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    ShoeEnded:
      title: ShoeEnded
      type: object
      properties:
        type:
          enum:
          - shoe_ended
        shoe:
          type: integer
          format: int64
        cause:
          $ref: '#/components/schemas/ShoeEnding'
      required:
      - type
      - shoe
      - cause
    ShoeEnding:
      title: ShoeEnding
      enum:
      - close
      - cut_card
      - dealer
      - void
    ShoeStarted:
      title: ShoeStarted
      description: The settings are fixed until the shoe ends. A physical shoe has
        no commitment or burn.
      type: object
      properties:
        type:
          enum:
          - shoe_started
        shoe:
          type: integer
          format: int64
        rules:
          $ref: '#/components/schemas/BaccaratRules'
        commitment:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        seeds:
          type: array
          items:
            type: string
          default: []
        burn:
          anyOf:
          - $ref: '#/components/schemas/Burn'
          - type: 'null'
          default: null
      required:
      - type
      - shoe
      - rules
    ShoeView:
      title: ShoeView
      description: Once `cut_card_out`, the next deal to be dealt is the shoe's last.
      type: object
      properties:
        number:
          type: integer
          format: int64
        in_use:
          type: boolean
        commitment:
          anyOf:
          - type: string
          - type: 'null'
        burn:
          anyOf:
          - $ref: '#/components/schemas/Burn'
          - type: 'null'
        deals:
          type: integer
          format: int64
        cards_left:
          type: integer
          format: int64
        cut_card_out:
          type: boolean
      required:
      - number
      - in_use
      - commitment
      - burn
      - deals
      - cards_left
      - cut_card_out
    Shortfall:
      title: Shortfall
      description: What a correction could not take back from a wallet, and the player
        now owes.
      type: object
      properties:
        player:
          type: string
        amount:
          type: integer
          format: int64
        currency:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - player
      - amount
    ShownHand:
      title: ShownHand
      description: |-
        A hand at the end of a deal, in its best arrangement. `labels` has one entry per group.

        `points` is what the cards are worth, which is not the score of a winner or of a drop.
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        cards:
          type: array
          items:
            type: string
        groups:
          type: array
          items:
            type: array
            items:
              type: string
        labels:
          type: array
          items:
            $ref: '#/components/schemas/GroupLabel'
        ungrouped:
          type: array
          items:
            type: string
        points:
          type: integer
          format: int64
      required:
      - player
      - name
      - cards
      - groups
      - labels
      - ungrouped
      - points
    ShuffleRetired:
      title: ShuffleRetired
      description: |-
        Publishes a secret: to all, or with a `deal_id` to those who may see that deal's cards.

        The secret is None where the viewer may not see it, or where a void could not decrypt it.
      type: object
      properties:
        type:
          enum:
          - shuffle_retired
        commitment:
          type: string
        secret:
          anyOf:
          - type: string
          - type: 'null'
        deal_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        match_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - type
      - commitment
      - secret
    ShuffleRetiredEvent:
      title: ShuffleRetiredEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - shuffle_retired
        at:
          type: string
        data:
          $ref: '#/components/schemas/ShuffleRetired'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    ShufflesCommitted:
      title: ShufflesCommitted
      description: The hashes of the next shoe's or match's secrets. Only seeds sent
        after this count.
      type: object
      properties:
        type:
          enum:
          - shuffles_committed
        commitments:
          type: array
          items:
            type: string
      required:
      - type
      - commitments
    ShufflesCommittedEvent:
      title: ShufflesCommittedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - shuffles_committed
        at:
          type: string
        data:
          $ref: '#/components/schemas/ShufflesCommitted'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    ShufflesTaken:
      title: ShufflesTaken
      description: A shoe or match takes the committed shuffles, and their seeds are
        final.
      type: object
      properties:
        type:
          enum:
          - shuffles_taken
        commitments:
          type: array
          items:
            type: string
        seeds:
          type: array
          items:
            type: string
      required:
      - type
      - commitments
      - seeds
    ShufflesTakenEvent:
      title: ShufflesTakenEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - shuffles_taken
        at:
          type: string
        data:
          $ref: '#/components/schemas/ShufflesTaken'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    Side:
      title: Side
      enum:
      - banker
      - player
    SideBet:
      title: SideBet
      description: A spot that a table has only if its settings list it.
      enum:
      - banker_bonus
      - either_pair
      - perfect_pair
      - player_bonus
    SignedOut:
      title: SignedOut
      type: object
      properties:
        tokens_revoked:
          type: integer
          format: int64
      required:
      - tokens_revoked
    SignedSeal:
      title: SignedSeal
      description: '`complete`: it took every row that was waiting.'
      type: object
      properties:
        number:
          type: integer
          format: int64
        at:
          type: string
        previous:
          type: string
        row_count:
          type: integer
          format: int64
        rows_digest:
          type: string
        complete:
          type: boolean
        signature:
          type: string
          default: ''
        version:
          type: integer
          default: 1
          format: int64
      required:
      - number
      - at
      - previous
      - row_count
      - rows_digest
      - complete
    Sitting:
      title: Sitting
      description: |-
        `net` is by currency: what wagers and matches that have ended since `started_at` won or lost.

        `reality_check_due_at` is null until the client says that it shows the check. From that time
        until the check is answered, a new stake gets 409 `reality_check_due`.
      type: object
      properties:
        started_at:
          type: string
        server_time:
          type: string
        expires_at:
          type: string
        net:
          type: object
          additionalProperties:
            type: integer
            format: int64
        reality_check_minutes:
          type: integer
          format: int64
        reality_check_due_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - started_at
      - server_time
      - expires_at
      - net
      - reality_check_minutes
      - reality_check_due_at
    SittingChange:
      title: SittingChange
      description: |-
        Once `idle_seconds` has been sent, the sign-in ends 30 minutes after the player's last touch
        or key. Neither that nor `shows_reality_check` can be undone.
      type: object
      properties:
        shows_reality_check:
          type: boolean
          description: The default is `false`.
        idle_seconds:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1800
            format: int64
          - type: 'null'
        reality_check_minutes:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 240
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    Software:
      title: Software
      description: '`digest` is of the installed files. Anybody can work it out from
        the release''s wheel.'
      type: object
      properties:
        version:
          type: string
        digest:
          type: string
      required:
      - version
      - digest
    Spot:
      title: Spot
      enum:
      - banker
      - banker_bonus
      - banker_pair
      - either_pair
      - perfect_pair
      - player
      - player_bonus
      - player_pair
      - tie
    Stack:
      title: Stack
      type: object
      properties:
        player:
          type: string
        chips:
          type: integer
          format: int64
      required:
      - player
      - chips
    StaffLogEntry:
      title: StaffLogEntry
      description: '`actor` is null for the system, the command line and a failed
        sign-in.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        at:
          type: string
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        action:
          type: string
        subject_type:
          type: string
        subject_id:
          type: string
        reason:
          type: string
        before:
          type: object
        after:
          type: object
      required:
      - id
      - at
      - actor
      - action
      - subject_type
      - subject_id
      - reason
      - before
      - after
    StaffLogReport:
      title: StaffLogReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/StaffLogRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/StaffLogTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    StaffLogRow:
      title: StaffLogRow
      type: object
      properties:
        entry_id:
          title: Entry id
          type: string
          format: uuid
        at:
          title: Time
          type: string
        actor_id:
          title: Actor id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        actor:
          title: Actor
          anyOf:
          - type: string
          - type: 'null'
        action:
          title: Action
          type: string
        subject_type:
          title: Subject type
          type: string
        subject_id:
          title: Subject id
          type: string
        reason:
          title: Reason
          anyOf:
          - type: string
          - type: 'null'
        field:
          title: Field
          type: string
        before:
          title: Before
          anyOf:
          - type: string
          - type: 'null'
        after:
          title: After
          anyOf:
          - type: string
          - type: 'null'
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - entry_id
      - at
      - actor_id
      - actor
      - action
      - subject_type
      - subject_id
      - reason
      - field
      - before
      - after
      - links
    StaffLogTotal:
      title: StaffLogTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - links
    Stake:
      title: Stake
      type: object
      properties:
        spot:
          $ref: '#/components/schemas/Spot'
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
      required:
      - spot
      - amount
      additionalProperties: false
    Standing:
      title: Standing
      description: There is no rank before a match starts, or once it is void.
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        chips:
          type: integer
          format: int64
        rank:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
      required:
      - player
      - name
      - chips
      - rank
    StatedBalance:
      title: StatedBalance
      description: |-
        At the end of `day`. `recorded_since` was posted afterwards, for that day or earlier ones.

        `difference` is `stated`, less `in_books` and `recorded_since`.
      type: object
      properties:
        statement:
          type: string
          format: uuid
        day:
          type: string
          format: date
        stated:
          type: integer
          format: int64
        in_books:
          type: integer
          format: int64
        recorded_since:
          type: integer
          format: int64
        difference:
          type: integer
          format: int64
      required:
      - statement
      - day
      - stated
      - in_books
      - recorded_since
      - difference
    StatementBreak:
      title: StatementBreak
      description: Its kind, amount, fee, currency and day are the line's or, with
        no line, the payment's.
      type: object
      properties:
        id:
          type: string
          format: uuid
        provider:
          type: string
        first_seen_in:
          type: string
          format: uuid
        trouble:
          $ref: '#/components/schemas/Trouble'
        detail:
          type: string
        reference:
          type: string
        kind:
          $ref: '#/components/schemas/LineKind'
        amount:
          type: integer
          format: int64
        fee:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        currency:
          type: string
        day:
          type: string
          format: date
        status:
          $ref: '#/components/schemas/LineStatus'
        payment:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        player:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        closed_at:
          anyOf:
          - type: string
          - type: 'null'
        closed_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        explanation:
          type: string
        withdrawn_at:
          anyOf:
          - type: string
          - type: 'null'
        booking:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        booked_as:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
      required:
      - id
      - provider
      - first_seen_in
      - trouble
      - detail
      - reference
      - kind
      - amount
      - fee
      - currency
      - day
      - status
      - payment
      - player
      - closed_at
      - closed_by
      - explanation
      - withdrawn_at
      - booking
      - booked_as
    StatementLine:
      title: StatementLine
      description: |-
        `reference` is the cashier's, or the id of the wager, deal or approved request.

        `balance_after` is null for money that the player's operator keeps.
      type: object
      properties:
        number:
          type: integer
          format: int64
        at:
          type: string
        kind:
          $ref: '#/components/schemas/EntryKind'
        amount:
          type: integer
          format: int64
        balance_after:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        currency:
          type: string
        transaction:
          type: string
          format: uuid
        transaction_kind:
          $ref: '#/components/schemas/TransactionKind'
        reference:
          type: string
      required:
      - number
      - at
      - kind
      - amount
      - balance_after
      - currency
      - transaction
      - transaction_kind
      - reference
    StatementReport:
      title: StatementReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/StatementRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/StatementTotal'
          - type: 'null'
        balances:
          $ref: '#/components/schemas/Balances'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
      - balances
    StatementRow:
      title: StatementRow
      type: object
      properties:
        at:
          title: Time
          type: string
        transaction_id:
          title: Transaction id
          type: string
          format: uuid
        transaction_kind:
          title: Transaction
          type: string
        kind:
          title: Entry
          type: string
        number:
          title: Number
          type: integer
          format: int64
        table_id:
          title: Table id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        table:
          title: Table
          anyOf:
          - type: string
          - type: 'null'
        deal_id:
          title: Deal
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        reference:
          title: Reference
          type: string
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        credit:
          title: Credit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        amount:
          title: Amount
          type: integer
          format: int64
        balance:
          title: Balance
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - at
      - transaction_id
      - transaction_kind
      - kind
      - number
      - table_id
      - table
      - deal_id
      - match_id
      - reference
      - currency
      - debit
      - credit
      - amount
      - balance
      - links
    StatementTotal:
      title: StatementTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        credit:
          title: Credit
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        amount:
          title: Amount
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - debit
      - credit
      - amount
      - links
    StatementUpload:
      title: StatementUpload
      description: '`status` is reading, faulty, waiting, stopped or reconciled, which
        has a `statement`.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          type: string
        file_name:
          type: string
        provider:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        uploaded_by:
          type: string
          format: uuid
        uploaded_at:
          type: string
        statement:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        file:
          anyOf:
          - $ref: '#/components/schemas/KeptFile'
          - type: 'null'
      required:
      - id
      - status
      - file_name
      - provider
      - first_day
      - last_day
      - uploaded_by
      - uploaded_at
      - statement
      - file
    StatementWithdrawal:
      title: StatementWithdrawal
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    Status:
      title: Status
      enum:
      - closed
      - closing
      - open
      - paused
    StatusChange:
      title: StatusChange
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    StreamTicket:
      title: StreamTicket
      description: Opens this table's stream, for a minute. For EventSource, which
        cannot send a token.
      type: object
      properties:
        ticket:
          type: string
        url:
          type: string
      required:
      - ticket
      - url
    Succession:
      title: Succession
      description: |-
        `new_key` signs from seal `first_seal` on.

        Both keys sign this, so that whoever knows either can trust the other. The server knows only the
        newest: without its signature, the database's owner could make up a key that came before it.
        If the old key was lost, `old_signature` is empty, and this is a break.
      type: object
      properties:
        first_seal:
          type: integer
          format: int64
        old_key:
          type: string
        new_key:
          type: string
        old_signature:
          type: string
          default: ''
        new_signature:
          type: string
          default: ''
      required:
      - first_seal
      - old_key
      - new_key
      additionalProperties: false
    TableClosed:
      title: TableClosed
      type: object
      properties:
        type:
          enum:
          - table_closed
      required:
      - type
    TableClosedEvent:
      title: TableClosedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_closed
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableClosed'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TableClosing:
      title: TableClosing
      type: object
      properties:
        type:
          enum:
          - table_closing
        reason:
          type: string
      required:
      - type
      - reason
    TableClosingEvent:
      title: TableClosingEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_closing
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableClosing'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TableCreated:
      title: TableCreated
      description: A table with a `tier` is the lobby's, which alone seats players
        at it.
      type: object
      properties:
        type:
          enum:
          - table_created
        name:
          type: string
        game:
          type: string
        currency:
          type: string
        rules:
          type: object
        tier:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - type
      - name
      - game
      - currency
      - rules
    TableCreatedEvent:
      title: TableCreatedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_created
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableCreated'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TableEventItem:
      title: TableEventItem
      type: object
      properties:
        id:
          type: string
          format: uuid
        place:
          type: integer
          format: int64
        type:
          type: string
        at:
          type: string
        data:
          $ref: '#/components/schemas/FeedTableEvent'
      required:
      - id
      - place
      - type
      - at
      - data
    TableOpened:
      title: TableOpened
      type: object
      properties:
        type:
          enum:
          - table_opened
        reason:
          type: string
      required:
      - type
      - reason
    TableOpenedEvent:
      title: TableOpenedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_opened
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableOpened'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TablePaused:
      title: TablePaused
      type: object
      properties:
        type:
          enum:
          - table_paused
        reason:
          type: string
      required:
      - type
      - reason
    TablePausedEvent:
      title: TablePausedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_paused
        at:
          type: string
        data:
          $ref: '#/components/schemas/TablePaused'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TableRenamed:
      title: TableRenamed
      type: object
      properties:
        type:
          enum:
          - table_renamed
        name:
          type: string
        former_name:
          type: string
        reason:
          type: string
      required:
      - type
      - name
      - former_name
      - reason
    TableRenamedEvent:
      title: TableRenamedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_renamed
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableRenamed'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TableReserved:
      title: TableReserved
      description: Only these operators' players may stake from now on. With none,
        everybody's may.
      type: object
      properties:
        type:
          enum:
          - table_reserved
        operators:
          type: array
          items:
            type: string
        reason:
          type: string
      required:
      - type
      - operators
      - reason
    TableReservedEvent:
      title: TableReservedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_reserved
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableReserved'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    TableResumed:
      title: TableResumed
      type: object
      properties:
        type:
          enum:
          - table_resumed
        reason:
          type: string
      required:
      - type
      - reason
    TableResumedEvent:
      title: TableResumedEvent
      type: object
      properties:
        version:
          type: integer
          format: int64
        type:
          enum:
          - table_resumed
        at:
          type: string
        data:
          $ref: '#/components/schemas/TableResumed'
        id:
          type: string
          format: uuid
        schema_version:
          type: integer
          format: int64
        actor:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        salt:
          anyOf:
          - type: string
          - type: 'null'
        digest:
          type: string
        previous_hash:
          type: string
        hash:
          type: string
        payload:
          type: string
      required:
      - version
      - type
      - at
      - data
    Tableau:
      title: Tableau
      enum:
      - inverted
      - standard
    TablesReport:
      title: TablesReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TablesRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/TablesTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    TablesRow:
      title: TablesRow
      type: object
      properties:
        table_id:
          title: Table id
          type: string
          format: uuid
        table:
          title: Table
          type: string
        game:
          title: Game
          type: string
        pay_table_id:
          title: Pay table id
          type: string
        pay_table:
          title: Pay table
          type: string
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        voids:
          title: Voids
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        theoretical_revenue:
          title: Theoretical revenue
          type: integer
          format: int64
        actual_return:
          title: Actual return
          anyOf:
          - type: number
          - type: 'null'
        theoretical_return:
          title: Theoretical return
          anyOf:
          - type: number
          - type: 'null'
        tier_id:
          title: Tier id
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        test_turnover:
          title: Test turnover
          type: integer
          format: int64
        test_gross_revenue:
          title: Test revenue
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - table_id
      - table
      - game
      - pay_table_id
      - pay_table
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - voids
      - gross_revenue
      - theoretical_revenue
      - actual_return
      - theoretical_return
      - tier_id
      - test_turnover
      - test_gross_revenue
      - links
    TablesTotal:
      title: TablesTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        voids:
          title: Voids
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        theoretical_revenue:
          title: Theoretical revenue
          type: integer
          format: int64
        actual_return:
          title: Actual return
          anyOf:
          - type: number
          - type: 'null'
        theoretical_return:
          title: Theoretical return
          anyOf:
          - type: number
          - type: 'null'
        test_turnover:
          title: Test turnover
          type: integer
          format: int64
        test_gross_revenue:
          title: Test revenue
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - voids
      - gross_revenue
      - theoretical_revenue
      - actual_return
      - theoretical_return
      - test_turnover
      - test_gross_revenue
      - links
    TicketKind:
      title: TicketKind
      enum:
      - invitation
      - public
      - rematch
    TicketStatus:
      title: TicketStatus
      enum:
      - cancelled
      - expired
      - matched
      - waiting
    TicketTerms:
      title: TicketTerms
      description: With `will_seed`, the match waits up to five seconds for your `seat-seed`.
      type: object
      properties:
        will_seed:
          type: boolean
          description: The default is `false`.
      required: []
      additionalProperties: false
    TiebreakScheduled:
      title: TiebreakScheduled
      type: object
      properties:
        type:
          enum:
          - tiebreak_scheduled
        match_id:
          type: string
        players:
          type: array
          items:
            type: string
      required:
      - type
      - match_id
      - players
    TierChanges:
      title: TierChanges
      description: After `short_handed_seconds` of waiting, as few as `min_seats`
        players start a match.
      type: object
      properties:
        name:
          type: string
          maxLength: 60
          minLength: 1
        is_open:
          type: boolean
        invitations:
          type: boolean
        short_handed_seconds:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 86400
            format: int64
          - type: 'null'
        min_seats:
          type: integer
          minimum: 2
          maximum: 6
          format: int64
        operators:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 1000
      required: []
      additionalProperties: false
    TiersReport:
      title: TiersReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TiersRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/TiersTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    TiersRow:
      title: TiersRow
      type: object
      properties:
        tier_id:
          title: Tier id
          type: string
          format: uuid
        tier:
          title: Tier
          type: string
        pay_table_id:
          title: Pay table id
          type: string
        pay_table:
          title: Pay table
          type: string
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        voids:
          title: Voids
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        theoretical_revenue:
          title: Theoretical revenue
          type: integer
          format: int64
        actual_return:
          title: Actual return
          anyOf:
          - type: number
          - type: 'null'
        theoretical_return:
          title: Theoretical return
          anyOf:
          - type: number
          - type: 'null'
        test_turnover:
          title: Test turnover
          type: integer
          format: int64
        test_gross_revenue:
          title: Test revenue
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - tier_id
      - tier
      - pay_table_id
      - pay_table
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - voids
      - gross_revenue
      - theoretical_revenue
      - actual_return
      - theoretical_return
      - test_turnover
      - test_gross_revenue
      - links
    TiersTotal:
      title: TiersTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        turnover:
          title: Turnover
          type: integer
          format: int64
        payouts:
          title: Payouts
          type: integer
          format: int64
        commission:
          title: Commission
          type: integer
          format: int64
        rake:
          title: Rake
          type: integer
          format: int64
        voids:
          title: Voids
          type: integer
          format: int64
        gross_revenue:
          title: Gross revenue
          type: integer
          format: int64
        theoretical_revenue:
          title: Theoretical revenue
          type: integer
          format: int64
        actual_return:
          title: Actual return
          anyOf:
          - type: number
          - type: 'null'
        theoretical_return:
          title: Theoretical return
          anyOf:
          - type: number
          - type: 'null'
        test_turnover:
          title: Test turnover
          type: integer
          format: int64
        test_gross_revenue:
          title: Test revenue
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - turnover
      - payouts
      - commission
      - rake
      - voids
      - gross_revenue
      - theoretical_revenue
      - actual_return
      - theoretical_return
      - test_turnover
      - test_gross_revenue
      - links
    TransactionItem:
      title: TransactionItem
      type: object
      properties:
        id:
          type: string
          format: uuid
        place:
          type: integer
          format: int64
        type:
          type: string
        at:
          type: string
        data:
          $ref: '#/components/schemas/LedgerTransaction'
      required:
      - id
      - place
      - type
      - at
      - data
    TransactionKind:
      title: TransactionKind
      enum:
      - adjustment
      - cancellation
      - chargeback
      - chargeback_reversed
      - chips
      - correction
      - deposit
      - late_withdrawal
      - opening_balance
      - payment_amended
      - provider_fee
      - provider_fee_refund
      - provider_settlement
      - provider_top_up
      - refill
      - repayment
      - seamless_debit
      - seamless_held
      - seamless_sent
      - seamless_settled
      - settlement
      - stake
      - ticket
      - ticket_return
      - transfer_in
      - transfer_out
      - void
      - withdrawal
      - withdrawal_held
      - withdrawal_paid
      - withdrawal_released
      - withdrawal_returned
      - write_off
      - write_off_reversed
    TransactionRecord:
      title: TransactionRecord
      type: object
      properties:
        id:
          type: string
        key:
          type: string
        kind:
          type: string
        reference:
          type: string
        cause_type:
          type: string
        cause:
          type: string
        at:
          type: string
        entry_count:
          type: integer
          format: int64
        entries:
          type: array
          items:
            $ref: '#/components/schemas/EntryRecord'
      required:
      - id
      - key
      - kind
      - reference
      - cause_type
      - cause
      - at
      - entry_count
      - entries
      additionalProperties: false
    Transfer:
      title: Transfer
      description: |-
        `repaid` went to the player's debt, and `balance` is what the wallet held afterwards.

        `id` is also that of its transaction, unless the `amount` is 0.
      type: object
      properties:
        id:
          type: string
          format: uuid
        reference:
          type: string
        player:
          type: string
          format: uuid
        direction:
          $ref: '#/components/schemas/TransferDirection'
        currency:
          type: string
        amount:
          type: integer
          format: int64
        repaid:
          type: integer
          format: int64
        balance:
          type: integer
          format: int64
        at:
          type: string
        operator:
          type: string
      required:
      - id
      - reference
      - player
      - direction
      - currency
      - amount
      - repaid
      - balance
      - at
      - operator
    TransferDirection:
      title: TransferDirection
      enum:
      - in
      - out
    TrialBalanceReport:
      title: TrialBalanceReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TrialBalanceRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/TrialBalanceTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    TrialBalanceRow:
      title: TrialBalanceRow
      type: object
      properties:
        account_id:
          title: Account id
          type: integer
          format: int64
        account:
          title: Account code
          type: string
        account_kind:
          title: Account
          type: string
        owner:
          title: Of
          anyOf:
          - type: string
          - type: 'null'
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          type: integer
          format: int64
        credit:
          title: Credit
          type: integer
          format: int64
        balance:
          title: Balance
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - account_id
      - account
      - account_kind
      - owner
      - currency
      - debit
      - credit
      - balance
      - links
    TrialBalanceTotal:
      title: TrialBalanceTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        debit:
          title: Debit
          type: integer
          format: int64
        credit:
          title: Credit
          type: integer
          format: int64
        balance:
          title: Balance
          type: integer
          format: int64
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - debit
      - credit
      - balance
      - links
    Trouble:
      title: Trouble
      enum:
      - different
      - missing_here
      - missing_there
    Turn:
      title: Turn
      description: A match in which the caller has a seat. `deadline` is the end of
        the turn, or of the wait.
      type: object
      properties:
        table_id:
          type: string
          format: uuid
        match_id:
          type: string
          format: uuid
        is_yours:
          type: boolean
        deadline:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - table_id
      - match_id
      - is_yours
      - deadline
    TurnMissed:
      title: TurnMissed
      description: The system ended an absent player's turn, discarding the card they
        had drawn, if any.
      type: object
      properties:
        type:
          enum:
          - turn_missed
        match_id:
          type: string
        deal_id:
          type: string
        player:
          type: string
        in_a_row:
          type: integer
          format: int64
        discarded:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - type
      - match_id
      - deal_id
      - player
      - in_a_row
      - discarded
    Verification:
      title: Verification
      description: The verdict of the operator's identity check.
      enum:
      - pending
      - rejected
      - unverified
      - verified
    VoidRequest:
      title: VoidRequest
      type: object
      properties:
        reason:
          description: Goes into the table's log, which players read.
          type: string
          maxLength: 500
        target:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
        expected_version:
          anyOf:
          - description: Refuse unless the table is at it.
            type: integer
            minimum: 0
            maximum: 9007199254740992
            format: int64
          - type: 'null'
        note:
          description: Goes into the staff log, and nowhere else.
          type: string
          maxLength: 500
      required: []
      additionalProperties: false
    Wager:
      title: Wager
      description: '`payout` is all that reached the wallet: the stake and the win,
        less commission.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        player:
          type: string
          format: uuid
        table:
          type: string
          format: uuid
        deal_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        spot:
          type: string
        amount:
          type: integer
          format: int64
        currency:
          type: string
        status:
          $ref: '#/components/schemas/WagerStatus'
        payout:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        commission:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        placed_at:
          type: string
        closed_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - player
      - table
      - deal_id
      - match_id
      - spot
      - amount
      - currency
      - status
      - payout
      - commission
      - placed_at
      - closed_at
    WagerCancelled:
      title: WagerCancelled
      type: object
      properties:
        type:
          enum:
          - wager_cancelled
        deal_id:
          type: string
        wager:
          $ref: '#/components/schemas/Bet'
      required:
      - type
      - deal_id
      - wager
    WagerStatus:
      title: WagerStatus
      enum:
      - cancelled
      - lost
      - open
      - pushed
      - void
      - won
    WagersPlaced:
      title: WagersPlaced
      type: object
      properties:
        type:
          enum:
          - wagers_placed
        deal_id:
          type: string
        wagers:
          type: array
          items:
            $ref: '#/components/schemas/Bet'
      required:
      - type
      - deal_id
      - wagers
    WagersReport:
      title: WagersReport
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WagersRow'
        next:
          anyOf:
          - type: string
          - type: 'null'
        since:
          anyOf:
          - type: string
          - type: 'null'
        until:
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
        totals:
          description: Of all pages, per currency. Null after the first page.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/WagersTotal'
          - type: 'null'
      required:
      - results
      - next
      - since
      - until
      - note
      - totals
    WagersRow:
      title: WagersRow
      type: object
      properties:
        wager_id:
          title: Wager
          type: string
          format: uuid
        at:
          title: Time
          type: string
        player_id:
          title: Player id
          type: string
          format: uuid
        player:
          title: Player
          type: string
        table_id:
          title: Table id
          type: string
          format: uuid
        table:
          title: Table
          type: string
        game:
          title: Game
          type: string
        deal_id:
          title: Deal
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        match_id:
          title: Match
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        spot:
          title: Spot
          type: string
        status:
          title: Status
          type: string
        currency:
          title: Currency
          type: string
        stake:
          title: Stake
          type: integer
          format: int64
        paid:
          title: Paid
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        commission:
          title: Commission or rake
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        placed_at:
          title: Placed
          type: string
        closed_at:
          title: Closed
          anyOf:
          - type: string
          - type: 'null'
        test_account:
          title: Test account
          type: string
        operator:
          title: Operator
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - wager_id
      - at
      - player_id
      - player
      - table_id
      - table
      - game
      - deal_id
      - match_id
      - spot
      - status
      - currency
      - stake
      - paid
      - commission
      - placed_at
      - closed_at
      - test_account
      - operator
      - links
    WagersTotal:
      title: WagersTotal
      type: object
      properties:
        currency:
          title: Currency
          type: string
        links:
          description: For each figure, the list of what it sums.
          type: object
          additionalProperties:
            type: string
      required:
      - currency
      - links
    Wallet:
      title: Wallet
      description: |-
        `balance` can be spent. `in_play` is staked on unfinished play, or held by tickets.

        `held` is on its way out, in withdrawals that are not yet paid. `owed` is what a corrected deal
        or a chargeback could not take back. It blocks withdrawals until it is repaid.
      type: object
      properties:
        currency:
          type: string
        balance:
          type: integer
          format: int64
        in_play:
          type: integer
          format: int64
        owed:
          type: integer
          format: int64
        held:
          type: integer
          default: 0
          format: int64
      required:
      - currency
      - balance
      - in_play
      - owed
    WalletChoices:
      title: WalletChoices
      description: '`types` and `statuses` say what each of the operator''s words
        means.'
      type: object
      properties:
        dates:
          type: string
        decimal:
          type: string
        encoding:
          type: string
        separator:
          type: string
        sheet:
          type: string
        ignore_rows:
          type: string
        read_rows:
          type: string
        columns:
          type: object
          additionalProperties:
            type: string
        unit:
          anyOf:
          - enum:
            - hub88
            - major
            - minor
          - type: 'null'
        types:
          type: object
          additionalProperties:
            type: string
        statuses:
          type: object
          additionalProperties:
            type: string
      required: []
      additionalProperties: false
    WalletFinding:
      title: WalletFinding
      description: '`ours` and `theirs` say in words what each side has. `row` is
        the file''s.'
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/FindingKind'
        reference:
          type: string
        movement_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        row:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        ours:
          type: string
        theirs:
          type: string
        detail:
          type: string
      required:
      - kind
      - reference
      - movement_id
      - row
      - ours
      - theirs
      - detail
    WalletMovement:
      title: WalletMovement
      description: |-
        `id` is the wallet's `transaction_uuid`, and `bet_id` its `reference_transaction_uuid`.

        `amount` is in minor units. `attempts` are the tries that failed, and `outcome` is the last
        answer. Only one that is `waiting` has a `next_try_at`.
      type: object
      properties:
        id:
          type: string
          format: uuid
        operator:
          type: string
        player:
          type: string
          format: uuid
        external_id:
          type: string
        kind:
          $ref: '#/components/schemas/MovementKind'
        state:
          $ref: '#/components/schemas/MovementState'
        currency:
          type: string
        amount:
          type: integer
          format: int64
        round:
          type: string
          format: uuid
        bet_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        created_at:
          type: string
        attempts:
          type: integer
          format: int64
        outcome:
          type: string
        next_try_at:
          anyOf:
          - type: string
          - type: 'null'
        ended_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - operator
      - player
      - external_id
      - kind
      - state
      - currency
      - amount
      - round
      - bet_id
      - created_at
      - attempts
      - outcome
      - next_try_at
      - ended_at
    WalletReconciliation:
      title: WalletReconciliation
      description: |-
        Once it is `compared`, `counts` has the `matched` and each kind of finding, and the `file`
        is deleted. `breaks` adds up those that are `different`, `only_theirs` and `only_ours`.
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/ReconciliationStage'
        operator:
          type: string
        day:
          type: string
          format: date
        since:
          type: string
        until:
          type: string
        file_name:
          type: string
        file_digest:
          type: string
        uploaded_by:
          type: string
          format: uuid
        uploaded_at:
          type: string
        counts:
          type: object
          additionalProperties:
            type: integer
            format: int64
        breaks:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
        notes:
          type: array
          items:
            type: string
        file:
          anyOf:
          - $ref: '#/components/schemas/KeptFile'
          - type: 'null'
      required:
      - id
      - status
      - operator
      - day
      - since
      - until
      - file_name
      - file_digest
      - uploaded_by
      - uploaded_at
      - counts
      - breaks
      - notes
      - file
    Way:
      title: Way
      enum:
      - desk
      - transfer
      - withdrawal
    WebhookChanges:
      title: WebhookChanges
      description: What is left out stays as it is. New `types` apply from the place
        that it has reached.
      type: object
      properties:
        url:
          type: string
          maxLength: 1000
        types:
          type: array
          items:
            type: string
          maxItems: 200
      required: []
      additionalProperties: false
    WebhookDelivery:
      title: WebhookDelivery
      description: '`status` is waiting, delivered or given_up. `outcome` is that
        of the last attempt.'
      type: object
      properties:
        id:
          type: integer
          format: int64
        item_id:
          type: string
          format: uuid
        place:
          type: integer
          format: int64
        type:
          type: string
        status:
          type: string
        attempts:
          type: integer
          format: int64
        attempted_at:
          anyOf:
          - type: string
          - type: 'null'
        outcome:
          type: string
        retry_at:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - item_id
      - place
      - type
      - status
      - attempts
      - attempted_at
      - outcome
      - retry_at
    WebhookReplay:
      title: WebhookReplay
      description: Places in the feed, both included. Without them, all of it.
      type: object
      properties:
        first:
          type: integer
          minimum: 1
          maximum: 9007199254740992
          format: int64
          description: The default is `1`.
        last:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 9007199254740992
            format: int64
          - type: 'null'
      required: []
      additionalProperties: false
    WebhookRotation:
      title: WebhookRotation
      description: For this long, the secret before signs each delivery too.
      type: object
      properties:
        overlap_hours:
          type: integer
          minimum: 0
          maximum: 168
          format: int64
          description: The default is `24`.
      required: []
      additionalProperties: false
    WebhookStatus:
      title: WebhookStatus
      description: '`lag_seconds` is the age of the oldest item that the receiver
        has yet to accept.'
      type: object
      properties:
        id:
          type: string
          format: uuid
        url:
          type: string
        types:
          type: array
          items:
            type: string
        state:
          enum:
          - behind
          - disabled
          - failing
          - working
        problem:
          type: string
        lag_seconds:
          type: integer
          format: int64
        replaying:
          type: boolean
        created_at:
          type: string
        secret_made_at:
          type: string
        old_secret_until:
          anyOf:
          - type: string
          - type: 'null'
        operator:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - url
      - types
      - state
      - problem
      - lag_seconds
      - replaying
      - created_at
      - secret_made_at
      - old_secret_until
      - operator
    WebhookWithSecret:
      title: WebhookWithSecret
      description: Only this answer shows the secret. A retry gets null if it has
        been rotated since.
      type: object
      properties:
        id:
          type: string
          format: uuid
        url:
          type: string
        types:
          type: array
          items:
            type: string
        state:
          enum:
          - behind
          - disabled
          - failing
          - working
        problem:
          type: string
        lag_seconds:
          type: integer
          format: int64
        replaying:
          type: boolean
        created_at:
          type: string
        secret_made_at:
          type: string
        old_secret_until:
          anyOf:
          - type: string
          - type: 'null'
        operator:
          anyOf:
          - type: string
          - type: 'null'
        secret:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      - url
      - types
      - state
      - problem
      - lag_seconds
      - replaying
      - created_at
      - secret_made_at
      - old_secret_until
      - operator
    Winner:
      title: Winner
      enum:
      - banker
      - player
      - tie
    WithdrawalEnding:
      title: WithdrawalEnding
      description: The `reason` is for staff. The player is never shown it.
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      required:
      - reason
      additionalProperties: false
    WithdrawalPayout:
      title: WithdrawalPayout
      type: object
      properties:
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required: []
      additionalProperties: false
    WithdrawalRequest:
      title: WithdrawalRequest
      description: |-
        `first_approved_by` is set while a large one waits for a second person.

        One that `is_recalled` was approved, and is `requested` again: it must not be paid.
      type: object
      properties:
        player:
          type: string
          format: uuid
        needs_two:
          type: boolean
        first_approved_by:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        provider:
          anyOf:
          - type: string
          - type: 'null'
        provider_reference:
          anyOf:
          - type: string
          - type: 'null'
        is_recalled:
          type: boolean
          default: false
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/WithdrawalStatus'
        amount:
          type: integer
          format: int64
        currency:
          type: string
        requested_at:
          type: string
        changed_at:
          type: string
        can_cancel:
          type: boolean
          default: false
        paid_amount:
          type: integer
          default: 0
          format: int64
      required:
      - player
      - needs_two
      - first_approved_by
      - provider
      - provider_reference
      - id
      - status
      - amount
      - currency
      - requested_at
      - changed_at
    WithdrawalReturn:
      title: WithdrawalReturn
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
        fee:
          description: What the provider charged the house. The default is `0`.
          type: integer
          minimum: 0
          maximum: 1000000000000
          format: int64
      required:
      - reason
      additionalProperties: false
    WithdrawalSending:
      title: WithdrawalSending
      type: object
      properties:
        provider:
          examples:
          - razorpay
          type: string
          maxLength: 40
        provider_reference:
          type: string
          maxLength: 200
      required:
      - provider
      - provider_reference
      additionalProperties: false
    WithdrawalStatus:
      title: WithdrawalStatus
      enum:
      - approved
      - cancelled
      - failed
      - paid
      - rejected
      - requested
      - returned
      - sent
    WriteOff:
      title: WriteOff
      type: object
      properties:
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000000
          format: int64
        currency:
          examples:
          - INR
          type: string
        reason:
          type: string
          maxLength: 500
      required:
      - amount
      - currency
      - reason
      additionalProperties: false
    casino.evidence.history.findings.Place:
      title: CasinoEvidenceHistoryFindingsPlace
      type: object
      properties:
        table:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        transaction:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        account:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        staff_log:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        seal:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        line:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
          default: null
        person:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required: []
    games.baccarat.results.Place:
      title: GamesBaccaratResultsPlace
      type: object
      properties:
        shoe:
          type: integer
          format: int64
        number:
          type: integer
          format: int64
        position:
          anyOf:
          - type: integer
            format: int64
          - type: 'null'
      required:
      - shoe
      - number
      - position
